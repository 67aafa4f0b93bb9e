"""What every channel shares: the outcome of an attempt, and when to try again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from players.models import Delivery

FIRST_RETRY = timedelta(seconds=2)
BACKOFF = 3
LONGEST_WAIT = timedelta(hours=2)
RETRIED_FOR = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Attempt:
    delivered: bool
    # A few words for the player and the operator. Never the receiver's own text.
    result: str
    # Trying again would be no use.
    final: bool = False


@dataclass(frozen=True, slots=True)
class Parcel:
    """One message, ready to go."""

    # Talks to the outside world on a thread of its own, and must not touch the database.
    send: Callable[[], Attempt]
    # Stores the outcome.
    record: Callable[[Attempt], None]


def record(deliveries: Iterable[Delivery], attempt: Attempt) -> None:
    """Settle these rows, or put them off for longer each time until a day has passed."""
    now = timezone.now()
    for row in deliveries:
        wait = min(FIRST_RETRY * BACKOFF ** min(row.attempts, 10), LONGEST_WAIT)
        if attempt.delivered:
            row.status, row.due_at = Delivery.Status.DELIVERED, None
        elif attempt.final or now - row.created_at >= RETRIED_FOR:
            row.status, row.due_at = Delivery.Status.FAILED, None
        else:
            row.due_at = now + wait
        Delivery.objects.filter(id=row.id, status=Delivery.Status.PENDING).update(
            status=row.status,
            due_at=row.due_at,
            attempts=row.attempts + 1,
            attempted_at=now,
            result=attempt.result,
        )


def drop(deliveries: Iterable[Delivery], reason: str) -> None:
    """The news is no longer true, or no longer wanted."""
    Delivery.objects.filter(
        id__in=[row.id for row in deliveries], status=Delivery.Status.PENDING
    ).update(status=Delivery.Status.DROPPED, due_at=None, result=reason)
