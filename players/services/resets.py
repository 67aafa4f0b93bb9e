"""Resetting a forgotten password, through a confirmed address."""

from contextlib import suppress

from django.db import transaction

from liarsdice_server import limits
from liarsdice_server.problems import Problem
from players import links, names
from players.models import AccountMail, Player
from players.services import accounts, email

ACCOUNTS_PER_MAILBOX = 5


def request(*, name_or_email: str, address: str) -> None:
    """Answers alike whether or not there is such an account."""
    limits.spend(("reset_request", address))
    reachable = Player.objects.filter(email_confirmed=True, is_active=True)
    if "@" in name_or_email:
        found = reachable.filter(email__iexact=name_or_email)
    else:
        found = reachable.filter(name_key=names.key_of(name_or_email))
    for player in found.order_by("-created_at")[:ACCOUNTS_PER_MAILBOX]:
        # A refusal would show that the account exists.
        with suppress(Problem):
            limits.spend(("reset_mail", player.id))
            email.owe(player, AccountMail.PASSWORD_RESET)


@transaction.atomic
def complete(*, token: str, password: str) -> Player:
    player = links.RESET.holder(token, lock=True)
    accounts.require_in_good_standing(player)
    accounts.set_password(player=player, password=password, keep_token=None)
    return player
