"""Guests: accounts with a token and no password."""

import secrets

from django.conf import settings

from liarsdice_server import limits
from liarsdice_server.problems import Problem, invalid
from players import names
from players.models import Kind, NameClaim, Player


def admit(*, username: str = "", address: str) -> Player:
    if not settings.GUESTS:
        raise Problem("forbidden", "This server takes no guests. Register with POST /players.")
    limits.spend(("registration", address))
    return Player.objects.create_user(username or _free_name(), kind=Kind.GUEST)


def _free_name() -> str:
    """Short while there are few guests, and longer as names run out."""
    digits = 6
    while True:
        name = f"guest-{secrets.randbelow(10**digits):0{digits}}"
        if not NameClaim.objects.filter(key=names.key_of(name)).exists():
            return name
        digits += 1


def rename(*, player: Player, username: str) -> None:
    """The old name stays claimed, like every other."""
    if username == player.username:
        return
    if player.kind != Kind.GUEST:
        raise invalid({"username": ["Only a guest can choose a new name."]})
    if names.key_of(username) != player.name_key:
        player.name_key = NameClaim.take(username)
    player.username = username
    player.save(update_fields=["username", "name_key"])
