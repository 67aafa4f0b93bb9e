"""Keeps a series of webhook messages in order: none goes while an earlier one may yet."""

from django.db.models import QuerySet

from liarsdice_server import timekeeping
from notices import attempts
from notices.models import Delivery
from notices.results import OVERTAKEN, WAITING

MOST_PUT_OFF = 500


def has_its_turn(row: Delivery) -> bool:
    """Return whether the row is next in its series. If it is not, put it off or drop it."""
    fellows = _fellows(row).exclude(status__in=attempts.SETTLED)
    first = fellows.order_by("seq").only("due_at").first()
    if first and first.id != row.id:
        # Many at once, so that they need no claim each. `pass_turn` brings each forward; if that
        # is ever missed, this time comes by itself.
        assert first.due_at is not None and row.seq is not None
        until = max(first.due_at, timekeeping.now()) + attempts.FIRST_RETRY
        behind = fellows.filter(seq__gt=row.seq, seq__lte=row.seq + MOST_PUT_OFF)
        behind.filter(lease=Delivery.Lease.NONE).update(due_at=until, result=WAITING)
        attempts.put_off([row], until, WAITING)
        return False
    # Only an operator's retry can bring back one that was given up on.
    if row.attempts and _fellows(row).filter(seq__gt=row.seq, attempts__gt=0).exists():
        attempts.drop([row], OVERTAKEN)
        return False
    return True


def pass_turn(row: Delivery) -> None:
    """Let the next row of the series go, now that this one is settled."""
    pending = _fellows(row).exclude(status__in=attempts.SETTLED)
    following = Delivery.objects.filter(id__in=pending.order_by("seq").values("id")[:1])
    # Due since it was made, so that it keeps its place in the lane.
    following.filter(result=WAITING, lease=Delivery.Lease.NONE).update(due_at=row.created_at)


def _fellows(row: Delivery) -> QuerySet[Delivery]:
    return Delivery.objects.filter(series=row.series, webhook=row.webhook_id)
