"""Subscribing a browser to push, and ending that."""

from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction

from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.http.scopes import Credential
from liarsdice_server.network import outgoing
from liarsdice_server.problems import Problem, invalid, unavailable
from notices.models import PushSubscription
from players.models import Player
from players.services import tokens, webhooks


def subscribe(
    *, player: Player, credential: Credential, endpoint: str, p256dh: str, auth: str
) -> PushSubscription:
    """Subscribe a browser for this player, taking it over from whoever used it before."""
    limits.spend(("new_push_subscription", player.id))
    _require_push_service(endpoint)
    try:
        with transaction.atomic():
            Player.objects.lock(player.id)
            tokens.end_push(player.id)
            PushSubscription.objects.filter(endpoint=endpoint).exclude(player=player).delete()
            others = player.push_subscriptions.exclude(endpoint=endpoint)
            limits.require_quota("push_subscriptions", others.count)
            facts = {"sign_in": credential.id, "p256dh": p256dh, "auth": auth}
            return player.push_subscriptions.update_or_create(endpoint=endpoint, defaults=facts)[0]
    except IntegrityError:
        raise unavailable(
            because(
                "subscription_contested", "Another account is subscribing this browser just now."
            )
        ) from None


def _require_push_service(endpoint: str) -> None:
    webhooks.require_public(endpoint, field="endpoint")
    url = outgoing.parse_url(endpoint)
    if url.scheme != "https" and not settings.WEBHOOKS_ALLOW_PRIVATE:
        raise invalid(
            {
                "endpoint": [
                    because(
                        "push_endpoint_not_https", "Must be an https URL, as a browser gives it."
                    )
                ]
            }
        )
    if ":" in url.host:
        raise invalid(
            {
                "endpoint": [
                    because("push_endpoint_ipv6", "Must have a host name, not an IPv6 address.")
                ]
            }
        )


def unsubscribe(*, player: Player, subscription_id: UUID) -> None:
    if not player.push_subscriptions.filter(id=subscription_id).delete()[0]:
        raise Problem(
            "not_found",
            because(
                "no_such_subscription",
                "You have no such subscription. GET /api/v1/me/push-subscriptions lists yours.",
            ),
        )
