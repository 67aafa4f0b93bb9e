"""Puts notices in the outbox, in the same transaction as the change that they tell of."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from liarsdice_server import timekeeping
from liarsdice_server.db import connections
from liarsdice_server.process import background
from notices.attempts import HELD
from notices.channels import CHANNELS
from notices.kinds import NoticeKind
from notices.models import Delivery
from notices.recipients import Notice, User, inserts

NO_GRACE = timedelta()


def notices(
    kind: NoticeKind,
    user: User,
    data: Mapping[str, Any],
    *,
    now: datetime,
    grace: timedelta = NO_GRACE,
    channels: Iterable[str] | None = None,
) -> Iterator[Notice]:
    """Yield a notice for each channel that the user wants, for the caller to save.

    `grace` is how long the person may yet act unprompted.
    """
    for channel in kind.channels if channels is None else channels:
        if due_at := CHANNELS[channel].due_at(kind, user, now, grace):
            yield Notice(kind.name, channel, data, now, due_at, user.id, user.app_id)


def send(kind: NoticeKind, user: User, data: Mapping[str, Any]) -> None:
    send_each(kind, [(user, data)])


def send_each(kind: NoticeKind, addressed: Sequence[tuple[User, Mapping[str, Any]]]) -> None:
    """Put a notice in the outbox for each user, with one query for hundreds of them."""
    now = timekeeping.now()
    made = [notice for user, data in addressed for notice in notices(kind, user, data, now=now)]
    with connections.current().cursor() as cursor:
        for statement in inserts(made):
            cursor.execute(*statement)
            if cursor.rowcount:
                hurry_for(made)


def reconsider_held(user: User) -> None:
    """Have the courier look again at what the user's former quiet hours held back."""
    now = timekeeping.now()
    waiting = Delivery.objects.filter(player_id=user.id, due_at__gt=now, lease=Delivery.Lease.NONE)
    waiting.filter(result=HELD).update(due_at=now)


def hurry_for(saved: Iterable[Notice]) -> None:
    """Hurry the courier only for what it could send now. It finds the rest as they fall due."""
    now = timekeeping.now()
    if any(notice.due_at <= now for notice in saved):
        hurry()


def hurry() -> None:
    """Have the courier look as soon as the transaction commits."""
    transaction.on_commit(lambda: background.nudge("deliver"))
