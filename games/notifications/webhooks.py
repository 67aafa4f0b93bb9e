"""The webhook channel: signs each attempt to Standard Webhooks, and disables dead receivers."""

from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus

import orjson
import standardwebhooks
from django.utils import timezone

from games.notifications import attempts
from games.notifications.attempts import Attempt, Parcel
from liarsdice_server import __version__, outgoing
from liarsdice_server.http.rendering import timestamp
from players.models import Delivery, Kind, Webhook
from players.services.webhooks import TEST

GONE = Attempt(False, "HTTP 410", final=True)
DISABLED = "The webhook is disabled"


def prepare(delivery: Delivery) -> Parcel | None:
    hook = Webhook.objects.select_related("player").filter(deliveries=delivery).first()
    if hook is None:
        reason = "The webhook was removed"
    elif not hook.player.is_active or hook.player.kind == Kind.DELETED:
        reason = "The account is suspended or closed"
    elif hook.disabled_at and delivery.kind != TEST:
        reason = DISABLED
    else:
        return Parcel(partial(_send, hook, delivery), partial(_record, hook, delivery))
    attempts.drop([delivery], reason)
    return None


def _send(hook: Webhook, delivery: Delivery) -> Attempt:
    body = orjson.dumps(
        {"type": delivery.kind, "timestamp": timestamp(delivery.created_at), "data": delivery.data}
    )
    message_id, now = str(delivery.id), datetime.now(UTC)
    signature = standardwebhooks.Webhook(hook.secret).sign(message_id, now, body.decode())
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"liarsdice-server/{__version__}",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signature,
    }
    # Whoever asks for a test is waiting to see how it went.
    final = delivery.kind == TEST
    try:
        status = outgoing.post(hook.url, body, headers)
    except outgoing.Unreachable as cause:
        return Attempt(False, str(cause), final)
    if status == HTTPStatus.GONE:
        return GONE
    return Attempt(200 <= status < 300, f"HTTP {status}", final)


def _record(hook: Webhook, delivery: Delivery, attempt: Attempt) -> None:
    attempts.record([delivery], attempt)
    if attempt.delivered:
        Webhook.objects.filter(id=hook.id).update(
            last_delivered_at=timezone.now(), disabled_at=None, disabled_reason=""
        )
    elif attempt == GONE:
        _disable(hook, "The receiver answered 410 Gone.")
    elif delivery.status == Delivery.Status.FAILED and delivery.kind != TEST:
        worked_since = hook.last_delivered_at and hook.last_delivered_at > delivery.created_at
        # A first attempt that comes a day late is the server's fault, not the receiver's.
        if delivery.attempts and not worked_since:
            _disable(hook, "Nothing could be delivered for a day.")


def _disable(hook: Webhook, reason: str) -> None:
    Webhook.objects.filter(id=hook.id, disabled_at=None).update(
        disabled_at=timezone.now(), disabled_reason=reason
    )
    waiting = hook.deliveries.filter(status=Delivery.Status.PENDING).exclude(kind=TEST)
    waiting.update(status=Delivery.Status.DROPPED, due_at=None, result=DISABLED)
