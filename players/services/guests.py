"""Guests: accounts with a token and no password."""

from django.conf import settings

from liarsdice_server import limits
from liarsdice_server.problems import Problem, invalid
from players.models import Kind, Player
from players.services import naming


def admit(*, username: str = "", address: str) -> Player:
    if not settings.GUESTS:
        raise Problem("forbidden", "This server takes no guests. Register with POST /players.")
    naming.require_no_office(username)
    limits.spend(("registration", address))
    return Player.objects.create_user(username or naming.free_name("guest"), kind=Kind.GUEST)


def rename(*, player: Player, username: str) -> None:
    """Give a guest the name that they chose along with their password."""
    if username != player.username and player.kind != Kind.GUEST:
        raise invalid({"username": ["Only a guest can choose a name here. Use PATCH /api/v1/me."]})
    naming.rename(player=player, username=username)
