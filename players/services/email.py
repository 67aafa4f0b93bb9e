"""A player's address: changing and confirming it, and choosing what is sent to it."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress

from django.db import transaction

from liarsdice_server import background, limits
from liarsdice_server.problems import Problem, invalid
from players import links
from players.models import AccountMail, Delivery, Player

PREFERENCES = ("turns", "reminders", "invitations")


def owe(player: Player, kind: AccountMail) -> None:
    """Put account mail in the outbox. Its link is made when it is sent."""
    Delivery.objects.create(
        player=player,
        channel=Delivery.Channel.EMAIL,
        kind=kind,
        data={"email_version": player.email_version},
    )
    transaction.on_commit(lambda: background.nudge("deliver"))


def request_confirmation(*, player: Player) -> None:
    if not player.email:
        raise invalid({"email": ["You have no address. Give one with PATCH /api/v1/me."]})
    if not player.email_confirmed:
        # Counted by mailbox too, or many accounts could flood one stranger.
        mailbox = hashlib.sha256(player.email.lower().encode()).hexdigest()
        limits.spend(("confirmation_mail", player.id), ("confirmation_mail", mailbox))
        owe(player, AccountMail.CONFIRMATION)


def welcome(*, player: Player) -> None:
    """A mailbox that has had its fill does not stop a registration. The player can ask again."""
    if player.email:
        with suppress(Problem):
            request_confirmation(player=player)


def change_address(*, player: Player, email: str) -> None:
    """The player must be locked."""
    if email == player.email:
        return
    player.email, player.email_confirmed = email, False
    player.email_version += 1
    player.save(update_fields=["email", "email_confirmed", "email_version"])
    if email:
        request_confirmation(player=player)


@transaction.atomic
def confirm(*, token: str) -> Player:
    player = links.CONFIRM.holder(token, lock=True)
    player.email_confirmed = True
    player.save(update_fields=["email_confirmed"])
    return player


def set_preferences(*, player: Player, wanted: Mapping[str, bool]) -> None:
    for name, on in wanted.items():
        setattr(player, f"mail_{name}", on)
    player.save(update_fields=[f"mail_{name}" for name in wanted])


def unsubscribe(*, token: str) -> Player:
    player = links.UNSUBSCRIBE.holder(token)
    set_preferences(player=player, wanted=dict.fromkeys(PREFERENCES, False))
    return player
