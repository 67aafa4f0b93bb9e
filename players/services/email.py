"""A player's address: changing and confirming it, and choosing what is sent to it."""

import hashlib
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem, invalid
from notices import outbox
from notices.kinds import SWITCHES, all_kinds
from notices.models import Delivery
from players import links
from players.contact import whom_to_ask
from players.models import Player
from players.notices import AddressChanged, AddressVersion, Confirmation, OldAddress

RESETS_WAIT = timedelta(days=7)
# A first address given this soon after registering is part of registering.
SETTLING_IN = timedelta(hours=1)


def mailbox_of(email: str) -> str:
    """Return the key that mail is counted against. Most hosts take a.b+c@ and ab@ as the same."""
    name, _, host = email.lower().rpartition("@")
    plain = name.strip('"').partition("+")[0].replace(".", "")
    return hashlib.sha256(f"{plain}@{host}".encode()).hexdigest()


def send_link(player: Player, kind: str) -> None:
    """Mail the player a link, of the kind with this name."""
    outbox.send(all_kinds()[kind], player, AddressVersion(email_version=player.email_version))


def request_confirmation(*, player: Player) -> None:
    if not settings.SENDS_MAIL:
        raise Problem(
            "forbidden",
            because(
                "no_mail_for_confirmation",
                "This server sends no mail. Ask {operator} to set it up.",
                operator=whom_to_ask(),
            ),
        )
    if not player.email:
        raise invalid(
            {
                "email": [
                    because(
                        "no_email_address", "You have no address. Give one with PATCH /api/v1/me."
                    )
                ]
            }
        )
    if not player.email_confirmed:
        # Counted by mailbox too, or many accounts could flood one stranger.
        mailbox = mailbox_of(player.email)
        limits.spend(
            ("confirmation_mail", player.id),
            ("confirmation_mail", mailbox),
            ("account_mail", mailbox),
        )
        send_link(player, Confirmation.name)


def welcome(*, player: Player) -> None:
    """Mail a new player their confirmation link. If that is refused, they can ask again."""
    if player.email:
        with suppress(Problem):
            request_confirmation(player=player)


def change_address(*, player: Player, email: str, gave_password: bool = False) -> None:
    """Replace a locked player's address, and mail the new one a confirmation link."""
    if email == player.email:
        return
    doubtful = not gave_password and _needs_password(player)
    _tell_old_address(player, removed=not email)
    player.email_resets_from = timekeeping.now() + RESETS_WAIT if doubtful and email else None
    player.email, player.email_confirmed = email, False
    player.email_version += 1
    player.save(update_fields=["email", "email_confirmed", "email_version", "email_resets_from"])
    if email and settings.SENDS_MAIL:
        request_confirmation(player=player)


def _tell_old_address(player: Player, *, removed: bool) -> None:
    """Tell the old address of the change. An unconfirmed one may be a stranger's, so limit that."""
    if not (player.email and settings.SENDS_MAIL):
        return
    if not player.email_confirmed:
        try:
            limits.spend(("account_mail", f"{mailbox_of(player.email)}:changed"))
        except Problem:
            return
    old = OldAddress(address=player.email, removed=removed)
    outbox.send(all_kinds()[AddressChanged.name], player, old)


def _needs_password(player: Player) -> bool:
    """Return whether a change made without the password could be the work of a token's thief."""
    never_had_one = not player.email and player.email_version == 0
    registering = never_had_one and timekeeping.now() - player.created_at < SETTLING_IN
    return player.has_usable_password() and not registering


@transaction.atomic
def confirm(*, token: str) -> Player:
    player = links.CONFIRM.holder(token, lock=True)
    player.email_confirmed = True
    player.save(update_fields=["email_confirmed"])
    return player


@transaction.atomic
def unsubscribe(*, token: str) -> Player:
    player = links.UNSUBSCRIBE.holder(token, lock=True)
    player.set_switches(Delivery.Channel.EMAIL, dict.fromkeys(SWITCHES, False))
    player.save(update_fields=["switched_off"])
    return player
