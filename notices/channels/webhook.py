"""The webhook channel: signs each attempt to Standard Webhooks, and disables dead receivers."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, NotRequired, TypedDict
from uuid import UUID

import orjson
import standardwebhooks
from django.contrib.auth import get_user_model

from languages.messages import because
from liarsdice_server import timekeeping, version
from liarsdice_server.http.rendering import timestamp
from liarsdice_server.network import outgoing
from notices import attempts, pauses, results, series
from notices.attempts import Attempt, Outcome, Outgoing
from notices.kinds import ExternalId, NoticeKind, Words, all_kinds, kinds_on, reason_of
from notices.models import Delivery, Webhook
from notices.recipients import User

GONE = Attempt(False, results.answered(410), final=True)


class TrialNews(TypedDict):
    player_id: UUID
    external_id: NotRequired[ExternalId]
    webhook_id: UUID


class WebhookTest(NoticeKind):
    """Goes to the one webhook that its owner names, even a disabled one."""

    name = "test"
    summary = "You asked for a test"
    shape = TrialNews
    channels = ()

    def words(self, row: Delivery) -> Words:
        return Words(because("notice_test", "You asked for a test"))


TEST = WebhookTest.name


def event_names(*, for_app: bool = False) -> list[str]:
    """Return the kinds that a webhook can ask for."""
    kinds = kinds_on(Delivery.Channel.WEBHOOK)
    return [kind.name for kind in kinds if for_app or not kind.apps_only]


def due_at(kind: NoticeKind, user: User, now: datetime, grace: timedelta) -> datetime | None:
    return now


def prepare(deliveries: Sequence[Delivery]) -> list[Outgoing]:
    """A program is told of everything, however late, so no notice is stale here."""
    hooks = Webhook.objects.in_bulk({row.webhook_id for row in deliveries})
    concerned = {hook.player_id for hook in hooks.values()} | {row.player_id for row in deliveries}
    players = get_user_model().objects.filter(id__in=concerned).only("is_active", "kind")
    reachable = {player.id for player in players if player.reachable}
    pause_ends = pauses.ends_of(hooks)
    unwanted: defaultdict[str, list[Delivery]] = defaultdict(list)
    going: defaultdict[Webhook, list[Delivery]] = defaultdict(list)
    for row in deliveries:
        with attempts.failing_alone(row):
            hook = hooks.get(row.webhook_id)
            if hook is None:
                unwanted[results.WEBHOOK_REMOVED].append(row)
            elif not {hook.player_id, row.player_id} <= reachable:
                unwanted[results.ACCOUNT_STOPPED].append(row)
            elif hook.disabled_at and row.kind != TEST:
                unwanted[results.WEBHOOK_DISABLED].append(row)
            elif hook.id in pause_ends and row.kind != TEST:
                attempts.put_off([row], pause_ends[hook.id], results.PAUSED)
            elif not row.series or series.has_its_turn(row):
                row.webhook = hook
                going[hook].append(row)
    for reason, dropped in unwanted.items():
        attempts.drop(dropped, reason)
    messages, reasons = [], _reasons([row for its in going.values() for row in its])
    for hook, its in going.items():
        with attempts.failing_alone(*its):
            for row, data in zip(its, data_of(hook, its), strict=True):
                if row.id in reasons:
                    news = {"data": data, **reasons[row.id]}
                    messages.append(Outgoing([row], partial(_start, hook, row, news)))
    return messages


def _reasons(deliveries: Sequence[Delivery]) -> dict[UUID, dict[str, Any]]:
    """Read each title's values as it is sent, since erasure needs names kept out of the rows."""
    kinds = {**all_kinds(), TEST: WebhookTest()}
    reasons = {}
    for name in {row.kind for row in deliveries}:
        rows = [row for row in deliveries if row.kind == name]
        with attempts.failing_alone(*rows):
            for row, title in zip(rows, kinds[name].titles(rows), strict=True):
                reasons[row.id] = reason_of(title)
    return reasons


def record(outcomes: Sequence[Outcome]) -> None:
    attempts.record(outcomes)
    pauses.record(outcomes)
    delivered = (rows[0] for rows, attempt in outcomes if attempt.delivered)
    working = {row.webhook_id for row in delivered if row.webhook_id}
    Webhook.objects.filter(id__in=working).update(
        last_delivered_at=timekeeping.now(), disabled_at=None, disabled_reason=""
    )
    for [row], attempt in outcomes:
        hook = row.webhook
        assert hook is not None
        if row.series and row.status != Delivery.Status.PENDING:
            series.pass_turn(row)
        if attempt == GONE:
            _disable(hook, results.RECEIVER_GONE)
        elif row.status == Delivery.Status.FAILED and row.kind != TEST:
            worked_since = hook.last_delivered_at and hook.last_delivered_at > row.created_at
            # A first attempt that comes a day late is the server's fault, not the receiver's.
            if row.attempts and not worked_since and hook.id not in working:
                _disable(hook, results.DAY_OF_FAILURES)


def data_of(hook: Webhook, deliveries: Sequence[Delivery]) -> list[dict[str, Any]]:
    """Return each row's data with its external ids, which erasure needs kept out of the row."""
    told = [deepcopy(row.data) for row in deliveries]
    if hook.service_app_id:
        named = [each for data in told for each in data.get("members", [data])]
        members = get_user_model().objects.filter(
            app=hook.service_app_id, id__in={each["player_id"] for each in named}
        )
        known = {str(id): its for id, its in members.values_list("id", "external_id")}
        for each in named:
            each["external_id"] = known.get(each["player_id"])
    return told


def _start(hook: Webhook, delivery: Delivery, news: dict[str, Any]) -> Future[Attempt]:
    return outgoing.start(_send(hook, delivery, news))


async def _send(hook: Webhook, delivery: Delivery, news: dict[str, Any]) -> Attempt:
    # Here, so that only a process that sends pays for loading aiohttp.
    from notices.posting import post

    body = orjson.dumps(
        {"type": delivery.kind, "timestamp": timestamp(delivery.created_at), **news}
    )
    message_id, now = str(delivery.id), datetime.now(UTC)
    signature = standardwebhooks.Webhook(hook.secret).sign(message_id, now, body.decode())
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"liarsdice-server/{version()}",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signature,
    }
    # Whoever asks for a test is waiting to see how it went.
    final = delivery.kind == TEST
    try:
        answer = await post(hook.url, body, headers)
    except outgoing.Unreachable as cause:
        return Attempt(False, cause.reason, final)
    if answer.status == HTTPStatus.GONE:
        return GONE
    return Attempt(answer.accepted, results.answered(answer.status), final, answer.retry_at)


def _disable(hook: Webhook, reason: str) -> None:
    Webhook.objects.filter(id=hook.id, disabled_at=None).update(
        disabled_at=timekeeping.now(), disabled_reason=reason
    )
    waiting = hook.deliveries.filter(status=Delivery.Status.PENDING).exclude(kind=TEST)
    attempts.drop_all(waiting, results.WEBHOOK_DISABLED)
