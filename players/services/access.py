"""Ending access to an account. Every new password and every revocation comes through here."""

import secrets
from uuid import UUID

from django.db import transaction

from notices.models import Delivery
from players.models import Player
from players.notices import Confirmation, PasswordReset
from players.services import service_apps, tokens


@transaction.atomic
def end_all(*, player: Player, keep_token: UUID | None = None) -> None:
    """End all that an intruder may hold, or may have set up to hear about the account.

    Stream tickets, open streams and push end with their tokens, and a webhook's queued deliveries
    with the webhook. The address and the authenticator stay, since they are how an owner proves
    who they are. Only `recovery.recover` removes those.
    """
    end_sessions_and_links(player=player)
    tokens.revoke_all(player=player, keep=keep_token)
    service_apps.void_secrets(owner=player)
    player.webhooks.all().delete()


@transaction.atomic
def end_sessions_and_links(*, player: Player) -> None:
    """End dashboard sessions, and links that confirm an address or set a password."""
    player.access_stamp = secrets.token_hex(16)
    player.save(update_fields=["access_stamp"])
    # A link is made when its mail is sent, so one still in the outbox would be good.
    unsent = player.deliveries.filter(kind__in=(Confirmation.name, PasswordReset.name))
    unsent.filter(status__in=(Delivery.Status.PENDING, Delivery.Status.FAILED)).update(
        status=Delivery.Status.DROPPED,
        due_at=None,
        lease=Delivery.Lease.NONE,
        result="The account's links were revoked",
    )
