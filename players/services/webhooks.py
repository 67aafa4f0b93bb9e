"""Adding, testing and removing a player's webhooks."""

import base64
import secrets
from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

import httpx
from django.db import transaction
from oauth2_provider.models import RefreshToken

from liarsdice_server import background, limits, outgoing
from liarsdice_server.http.scopes import Credential
from liarsdice_server.problems import Problem, invalid
from players.models import Delivery, Player, Webhook

TEST = "test"
# Short, because a request thread waits. The check that counts is made at each attempt.
LOOKUP_SECONDS = 1


def add(*, player: Player, credential: Credential, url: str, events: Iterable[str]) -> Webhook:
    limits.spend(("new_webhook", player.id))
    with suppress(outgoing.Unreachable):
        try:
            outgoing.checked_addresses(httpx.URL(url), LOOKUP_SECONDS)
        except outgoing.NotPublic:
            advice = "Must lead to a public address, not a private, loopback or reserved one."
            raise invalid({"url": [advice]}) from None
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    with transaction.atomic():
        Player.objects.lock(player.id)
        limits.require_quota("webhooks", player.webhooks.count, "Remove one first.")
        app_id = _app_behind(credential) if credential.delegated else None
        return player.webhooks.create(
            url=url, events=" ".join(events), secret=secret, app_id=app_id
        )


def _app_behind(credential: Credential) -> UUID:
    """Read under the player's lock, so that no webhook slips past a revocation."""
    sign_in = RefreshToken.objects.filter(token_family=credential.id)
    client_id = sign_in.values_list("application__client_id", flat=True).first()
    if client_id is None:
        raise Problem("not_authenticated", "This token has been revoked. Sign in again.")
    return UUID(client_id)


def find(*, player: Player, webhook_id: UUID) -> Webhook:
    if hook := player.webhooks.filter(id=webhook_id).first():
        return hook
    raise Problem("not_found", "You have no such webhook. GET /api/v1/me/webhooks lists yours.")


def remove(*, player: Player, webhook_id: UUID) -> None:
    find(player=player, webhook_id=webhook_id).delete()


def send_test(hook: Webhook) -> Delivery:
    limits.spend(("webhook_test", hook.player_id))
    delivery = hook.deliveries.create(
        player_id=hook.player_id,
        channel=Delivery.Channel.WEBHOOK,
        kind=TEST,
        data={"player_id": str(hook.player_id), "webhook_id": str(hook.id)},
    )
    transaction.on_commit(lambda: background.nudge("deliver"))
    return delivery
