"""What every channel shares: the outcome of an attempt, and when to try again."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Expression, Q, QuerySet

from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY, is_lock_timeout
from notices import results
from notices.models import Delivery

log = logging.getLogger("liarsdice.courier")

FIRST_RETRY = timedelta(seconds=2)
BACKOFF = 3
LONGEST_WAIT = timedelta(hours=2)
RETRIED_FOR = timedelta(days=1)
HELD, SEEN = "Held for quiet hours", "The player has seen it"
SETTLED = (Delivery.Status.DELIVERED, Delivery.Status.DROPPED, Delivery.Status.FAILED)


@dataclass(frozen=True, slots=True)
class Attempt:
    delivered: bool
    # As `results` stores it. Never the receiver's own text.
    result: str
    # Trying again would be no use.
    final: bool = False
    # The receiver asked for no other attempt before this.
    retry_at: datetime | None = None


OUR_FAULT = Attempt(False, results.OUR_FAULT)


@dataclass(frozen=True, slots=True)
class Outgoing:
    """One message, ready to go."""

    # The rows that it carries, whose lease is renewed for as long as it takes.
    rows: Sequence[Delivery]
    # Returns at once. What it starts must not touch the database.
    send: Callable[[], Future[Attempt]]


class Outcome(NamedTuple):
    rows: Sequence[Delivery]
    attempt: Attempt


def being_sent(now: datetime | Expression) -> Q:
    return Q(lease=Delivery.Lease.SENDING, due_at__gt=now)


def sent_or_sending(now: datetime | Expression) -> Q:
    return Q(status=Delivery.Status.DELIVERED) | being_sent(now)


def record(outcomes: Iterable[Outcome]) -> None:
    """Settle these rows, or put them off for longer each time until a day has passed."""
    now = timekeeping.now()
    alike: defaultdict[tuple[str, datetime | None, int, str], list[Delivery]] = defaultdict(list)
    for rows, attempt in outcomes:
        for row in rows:
            wait = min(FIRST_RETRY * BACKOFF ** min(row.attempts, 10), LONGEST_WAIT)
            if attempt.delivered:
                row.status, row.due_at = Delivery.Status.DELIVERED, None
            elif attempt.final or now - row.created_at >= RETRIED_FOR:
                row.status, row.due_at = Delivery.Status.FAILED, None
            else:
                row.due_at = max(now + wait, attempt.retry_at or now)
            alike[row.status, row.due_at, row.attempts, attempt.result].append(row)
    for (status, due_at, tried, result), rows in alike.items():
        _pending(rows).update(
            status=status,
            due_at=due_at,
            lease=Delivery.Lease.NONE,
            attempts=tried + 1,
            attempted_at=now,
            result=result,
        )


def put_off(deliveries: Iterable[Delivery], until: datetime, reason: str) -> None:
    """Make these rows wait until a later time, without counting an attempt."""
    _pending(deliveries).update(due_at=until, lease=Delivery.Lease.NONE, result=reason)


def drop(deliveries: Iterable[Delivery], reason: str) -> None:
    """Give up on rows whose news is no longer true, or no longer wanted."""
    drop_all(_pending(deliveries), reason)


def drop_all(pending: QuerySet[Delivery], reason: str) -> None:
    pending.update(
        status=Delivery.Status.DROPPED, due_at=None, lease=Delivery.Lease.NONE, result=reason
    )


@contextmanager
def failing_alone(*rows: Delivery) -> Iterator[None]:
    """A fault in the work on these rows counts as their attempt, and stops no others."""
    try:
        yield
    except DATABASE_AWAY as error:
        # If another process only holds a lock, the lease runs out and they are tried again.
        if not is_lock_timeout(error):
            raise
    except Exception:
        log_failure(rows)
        record([Outcome(rows, OUR_FAULT)])


def log_failure(rows: Sequence[Delivery]) -> None:
    log.exception("A delivery failed", extra={"fields": {"delivery": str(rows[0].id)}})


def _pending(deliveries: Iterable[Delivery]) -> QuerySet[Delivery]:
    # Asking for `pending` could tempt the planner to read the whole backlog through that index.
    named = Delivery.objects.filter(id__in=[row.id for row in deliveries])
    return named.exclude(status__in=SETTLED)
