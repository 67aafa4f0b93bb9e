"""Resetting a forgotten password, through a confirmed address."""

from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players import links, names, passwords
from players.contact import whom_to_ask
from players.models import Kind, Player
from players.notices import PasswordReset
from players.services import accounts, admission, email

ACCOUNTS_PER_MAILBOX = 5


def request(*, name_or_email: str, address: str) -> None:
    """Mail a reset link. The caller learns nothing about whether the account exists."""
    if not settings.SENDS_MAIL:
        raise Problem(
            "forbidden",
            because(
                "no_mail_for_reset",
                "This server sends no mail."
                " Ask {operator} for a link with which to choose a new password.",
                operator=whom_to_ask(),
            ),
        )
    limits.spend(("reset_request", address))
    reachable = Player.objects.filter(email_confirmed=True, is_active=True).exclude(
        email_resets_from__gt=timekeeping.now()
    )
    if not admission.is_open():
        # A password would give a guest the account that they could not register.
        reachable = reachable.exclude(kind=Kind.GUEST)
    if "@" in name_or_email:
        found = reachable.filter(email__iexact=name_or_email)
    else:
        key = names.key_of(name_or_email)
        found = reachable.filter(Q(name_key=key) | Q(reset_name_key=key))
    for player in found.order_by("-created_at")[:ACCOUNTS_PER_MAILBOX]:
        # A refusal would show that the account exists.
        with suppress(Problem):
            mailbox = email.mailbox_of(player.email)
            # The tighter daily limit is for each asker, so one stranger cannot use up the owner's.
            limits.spend(
                ("reset_mail", player.id),
                ("account_mail", f"{mailbox}:{address}"),
                ("account_mail_anywhere", mailbox),
            )
            email.send_link(player, PasswordReset.name)


@transaction.atomic
def complete(*, token: str, password: str) -> Player:
    player = links.RESET.holder(token, lock=True)
    accounts.require_not_suspended(player)
    accounts.set_password(player=player, password=password, keep_token=None)
    return player


def completed_with(*, token: str, password: str, address: str) -> Player | None:
    """Return the link's player if they already have this password, as after a double submit.

    A used link proves nothing, so this counts as a guess at the password.
    """
    player = links.RESET.addressee(token)
    if player is None or not player.reachable:
        return None
    with suppress(Problem), passwords.guess(name_key=player.name_key or "", address=address):
        if not player.check_password(password):
            raise Problem("not_authenticated", accounts.WRONG_SIGN_IN)
        return player
    return None
