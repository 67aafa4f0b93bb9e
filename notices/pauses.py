"""A receiver that answers with `Retry-After` is sent nothing more until then."""

from collections.abc import Collection, Iterable
from datetime import datetime
from uuid import UUID

from liarsdice_server import timekeeping
from notices.attempts import Outcome
from notices.models import Pause


def record(outcomes: Iterable[Outcome]) -> None:
    asked = {
        receiver_id: attempt.retry_at
        for [row], attempt in outcomes
        if attempt.retry_at and (receiver_id := row.webhook_id or row.subscription_id)
    }
    if asked:
        Pause.objects.filter(until__lte=timekeeping.now()).delete()
        Pause.objects.bulk_create(
            [Pause(receiver_id=receiver_id, until=until) for receiver_id, until in asked.items()],
            update_conflicts=True,
            unique_fields=["receiver_id"],
            update_fields=["until"],
        )


def ends_of(receiver_ids: Collection[UUID]) -> dict[UUID, datetime]:
    """Return when the pause ends, for each of these receivers that is paused now."""
    current = Pause.objects.filter(receiver_id__in=receiver_ids, until__gt=timekeeping.now())
    return dict(current.values_list("receiver_id", "until"))
