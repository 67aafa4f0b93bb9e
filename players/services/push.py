"""Subscribing a browser to push, and ending that."""

from uuid import UUID

import httpx
from django.conf import settings
from django.db import IntegrityError, transaction

from liarsdice_server import limits
from liarsdice_server.http.scopes import Credential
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
            limits.require_quota("push_subscriptions", others.count, "Remove one first.")
            facts = {"sign_in": credential.id, "p256dh": p256dh, "auth": auth}
            return player.push_subscriptions.update_or_create(endpoint=endpoint, defaults=facts)[0]
    except IntegrityError:
        raise unavailable("Another account is subscribing this browser just now.") from None


def _require_push_service(endpoint: str) -> None:
    webhooks.require_public(endpoint, field="endpoint")
    url = httpx.URL(endpoint)
    if url.scheme != "https" and not settings.WEBHOOKS_ALLOW_PRIVATE:
        raise invalid({"endpoint": ["Must be an https URL, as a browser gives it."]})
    if ":" in url.host:
        raise invalid({"endpoint": ["Must have a host name, not an IPv6 address."]})


def unsubscribe(*, player: Player, subscription_id: UUID) -> None:
    if not player.push_subscriptions.filter(id=subscription_id).delete()[0]:
        advice = "GET /api/v1/me/push-subscriptions lists yours."
        raise Problem("not_found", f"You have no such subscription. {advice}")
