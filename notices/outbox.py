"""Puts notices in the outbox, in the same transaction as the change that they tell of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from liarsdice_server import timekeeping
from liarsdice_server.process import background
from notices.attempts import HELD
from notices.channels import CHANNELS, webhook
from notices.kinds import NoticeKind
from notices.models import Delivery
from notices.recipients import Recipient, User, recipients

NO_GRACE = timedelta()


def deliveries(
    kind: NoticeKind,
    recipient: Recipient,
    data: Mapping[str, Any],
    *,
    now: datetime,
    grace: timedelta = NO_GRACE,
    channels: Iterable[str] | None = None,
) -> Iterator[Delivery]:
    """Rows for the caller to save. `grace` is how long the person may yet act unprompted."""
    for channel in kind.channels if channels is None else channels:
        for row in CHANNELS[channel].rows(kind, recipient, now, grace):
            if row.webhook_id and recipient.user.app_id:
                row.webhook_lane = webhook.lane_for_game(row.webhook_id, data.get("game_id"))
            row.player_id, row.channel = recipient.user.id, channel
            row.kind, row.data, row.created_at = kind.name, data, now
            yield row


def send(kind: NoticeKind, user: User, data: Mapping[str, Any]) -> None:
    send_each(kind, [(user, data)])


def send_each(kind: NoticeKind, addressed: Sequence[tuple[User, Mapping[str, Any]]]) -> None:
    """Takes no more queries for a thousand users than for one."""
    found, now = recipients([user for user, _ in addressed]), timekeeping.now()
    pairs = zip(found, addressed, strict=True)
    rows = [row for to, (_, data) in pairs for row in deliveries(kind, to, data, now=now)]
    if Delivery.objects.bulk_create(rows):
        hurry()


def reconsider_held(user: User) -> None:
    """The user's quiet hours have changed."""
    now = timekeeping.now()
    waiting = Delivery.objects.filter(player_id=user.id, due_at__gt=now, lease=Delivery.Lease.NONE)
    waiting.filter(result=HELD).update(due_at=now)


def hurry() -> None:
    """Have the courier look as soon as the transaction commits."""
    transaction.on_commit(lambda: background.nudge("deliver"))
