"""Adding, testing and removing the webhooks of a player or a service app."""

import base64
import secrets
from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from oauth2_provider.models import RefreshToken

from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.http.scopes import ACCOUNT, Credential
from liarsdice_server.network import outgoing
from liarsdice_server.problems import Problem, invalid
from notices import outbox
from notices.channels.webhook import TEST
from notices.models import Delivery, Webhook
from players.models import Player
from players.services import service_apps

# Short, because a request thread waits. The check that counts is made at each attempt.
LOOKUP_SECONDS = 1


def add(
    player: Player | None, credential: Credential, *, url: str, events: Iterable[str]
) -> Webhook:
    """Add a webhook for the player or, if there is none, for the token's service app."""
    limits.spend(("new_webhook", player.id if player else credential.app_id))
    require_public(url, field="url")
    with transaction.atomic():
        if player:
            Player.objects.lock_signed_in(player)
        else:
            assert credential.app_id is not None
            player = service_apps.owner_of(service_apps.lock_approved(credential.app_id))
        existing = player.webhooks.filter(service_app=credential.app_id)
        limits.require_quota("webhooks", existing.count)
        return player.webhooks.create(
            url=url,
            events=" ".join(events),
            secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
            app_id=_app_behind(credential) if credential.delegated else None,
            service_app_id=credential.app_id,
        )


def require_public(url: str, *, field: str) -> None:
    try:
        outgoing.start(outgoing.checked_addresses(outgoing.parse_url(url), LOOKUP_SECONDS)).result()
    except outgoing.NotPublic:
        advice = because(
            "address_not_public",
            "Must lead to a public address, not a private, loopback or reserved one.",
        )
        raise invalid({field: [advice]}) from None
    except outgoing.Unreachable:
        # The host name may exist by the time of the first attempt.
        return


def _app_behind(credential: Credential) -> UUID:
    """Return the token's app. Hold the player's lock, or a webhook could outlast a revocation."""
    sign_in = RefreshToken.objects.filter(token_family=credential.id)
    client_id = sign_in.values_list("application__client_id", flat=True).first()
    if client_id is None:
        raise Problem(
            "not_authenticated",
            because("token_revoked", "This token has been revoked. Sign in again."),
        )
    return UUID(client_id)


def open_to(player: Player | None, credential: Credential) -> QuerySet[Webhook]:
    """Return the webhooks that the token reaches. An app with no `account` scope has its own."""
    if credential.app_id:
        return Webhook.objects.filter(service_app=credential.app_id)
    own = Webhook.objects.filter(player=player, service_app=None)
    if credential.delegated and not credential.allows(ACCOUNT):
        return own.filter(app_id=_app_behind(credential))
    return own


def find(player: Player | None, credential: Credential, webhook_id: UUID) -> Webhook:
    if hook := open_to(player, credential).filter(id=webhook_id).first():
        return hook
    listing = f"/api/v1/{'me' if player else 'app'}/webhooks"
    raise Problem(
        "not_found",
        because(
            "no_such_webhook", "You have no such webhook. GET {path} lists yours.", path=listing
        ),
    )


def send_test(hook: Webhook) -> Delivery:
    limits.spend(("webhook_test", hook.service_app_id or hook.player_id))
    delivery = hook.deliveries.create(
        player_id=hook.player_id,
        channel=Delivery.Channel.WEBHOOK,
        kind=TEST,
        data={"player_id": str(hook.player_id), "webhook_id": str(hook.id)},
    )
    outbox.hurry()
    return delivery
