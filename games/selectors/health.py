"""Whether the server's background work is being done."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Min, Q, QuerySet

from games.models import Game, Heartbeat, Report, Review
from games.models.game import DUE_AT
from games.store.loading import open_maintenance
from liarsdice_server import timekeeping
from liarsdice_server.db import redis_link
from liarsdice_server.process.background import SWEEP_QUEUE
from notices.models import Delivery

LATE = timedelta(seconds=15)
DELIVERY_LATE = timedelta(minutes=1)
# A delivery is tried for a day and a little more before it fails.
FAILURES_BEGAN = timedelta(days=3)
COUNT_CAP = 10_000
# Of a delivery: still being tried after a failure, and either that or given up.
RETRYING = Q(status=Delivery.Status.PENDING, attempts__gt=0)
FAILING = RETRYING | Q(status=Delivery.Status.FAILED)


def _heartbeat_age(part: str = Heartbeat.SWEEP) -> float | None:
    last = Heartbeat.objects.last_heard(part)
    return (timekeeping.now() - last).total_seconds() if last else None


def seconds_since_sweep() -> float | None:
    """Return the seconds since a sweep last left nothing due, or None if none has ever run."""
    age, now = _heartbeat_age(), timekeeping.now()
    if age is None:
        return None
    unresolved = Game.objects.filter(wake_at__lte=now + LATE)
    oldest = unresolved.aggregate(wake=Min("wake_at"), deadline=Min(DUE_AT))
    return max(0, age, *((now - moment).total_seconds() for moment in oldest.values() if moment))


def overdue_turns() -> QuerySet[Game]:
    now = timekeeping.now()
    # A game that the sweep keeps failing on is always a lease away from being due.
    return Game.objects.alias(due=DUE_AT).filter(wake_at__lte=now + LATE, due__lt=now - LATE)


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(handled_at=None)


def due_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timekeeping.now())


def failed_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=Delivery.Status.FAILED)


def failing_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(FAILING)


def waiting_reviews() -> QuerySet[Review]:
    return Review.objects.filter(due_at__isnull=False)


def capped_count(rows: QuerySet[Any]) -> int:
    return rows.values("pk")[:COUNT_CAP].count()


@dataclass(frozen=True, slots=True)
class Health:
    sweep_age: float | None
    overdue_turns: int
    pending_deliveries: int
    late_deliveries: int
    failed_today: int
    redis: str
    # Beat is sending them, and no worker is taking them.
    ticks_waiting: bool
    paused_since: datetime | None
    # Of the last sweep that an API process made in a silent worker's place.
    relief_age: float | None = None
    retrying_deliveries: int = 0
    redis_cause: str | None = None

    @property
    def sweeping(self) -> bool:
        return self.sweep_age is not None and self.sweep_age <= LATE.total_seconds()

    @property
    def relieved(self) -> bool:
        return self.relief_age is not None and self.relief_age <= LATE.total_seconds()


def health() -> Health:
    now, redis = timekeeping.now(), redis_link.reading()
    return Health(
        sweep_age=_heartbeat_age(),
        relief_age=_heartbeat_age(Heartbeat.RELIEF),
        overdue_turns=capped_count(overdue_turns()),
        pending_deliveries=capped_count(Delivery.objects.filter(due_at__isnull=False)),
        late_deliveries=capped_count(Delivery.objects.filter(due_at__lt=now - DELIVERY_LATE)),
        retrying_deliveries=capped_count(Delivery.objects.filter(RETRYING)),
        failed_today=capped_count(
            failed_deliveries().filter(
                created_at__gt=now - FAILURES_BEGAN, attempted_at__gt=now - timedelta(days=1)
            )
        ),
        redis=redis.state,
        redis_cause=redis.cause,
        ticks_waiting=bool(redis_link.attempt(lambda client: client.llen(SWEEP_QUEUE))),
        paused_since=open_maintenance().values_list("started_at", flat=True).first(),
    )
