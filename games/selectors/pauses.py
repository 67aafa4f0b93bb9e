"""Maintenance and outages, and what they do to anything that waits for a time.

A stored time is never moved. The true one is worked out from it whenever it is needed, so no pause
can be counted twice, and ending one has nothing to repair.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any, TypedDict

from django.db.models import Q, QuerySet

from games.models import Outage
from games.timing import Stops
from liarsdice_server import timekeeping
from players.quiet_hours import Span


class Maintenance(TypedDict):
    paused: Annotated[bool, "While true, nothing that goes by time expires, starts or closes."]
    since: Annotated[datetime | None, "Null unless paused."]


def maintenance(since: datetime | None) -> Maintenance:
    return {"paused": since is not None, "since": since}


def outages_after(moment: Any) -> QuerySet[Outage]:
    """Return the outages that had not ended by this moment, which may be an expression."""
    return Outage.objects.filter(Q(ended_at=None) | Q(ended_at__gt=moment))


@dataclass(frozen=True, slots=True)
class Pauses:
    past: list[Span]
    # When the maintenance that is going on began.
    since: datetime | None

    @classmethod
    def after(cls, moment: datetime) -> "Pauses":
        return cls.of(outages_after(moment).values_list("started_at", "ended_at"))

    @classmethod
    def current(cls) -> "Pauses":
        return cls.after(timekeeping.now())

    @classmethod
    def of(cls, outages: Iterable[tuple[datetime, datetime | None]]) -> "Pauses":
        spans = list(outages)
        return cls(
            past=[(start, end) for start, end in spans if end],
            since=next((start for start, end in spans if end is None), None),
        )

    @property
    def paused(self) -> bool:
        return self.since is not None

    def ended_at(self, moment: datetime) -> "Pauses":
        """Return the pauses as they would be if the current maintenance ended at this moment."""
        return Pauses([*self.past, (self.since, moment)], None) if self.since else self

    def time_waited(self, start: datetime, end: datetime) -> timedelta:
        return Stops(spans=self.ended_at(end).past).running_time(start, end)

    def put_off(self, start: datetime, end: datetime) -> datetime:
        """Return when a wait planned from `start` to `end` is over, given the pauses so far."""
        return Stops(spans=self.past).runs_out(start, end - start)

    def is_over(self, start: datetime, end: datetime) -> bool:
        """Say whether a wait planned from `start` to `end` ran out while the clocks ran."""
        return self.put_off(start, end) <= (self.since or timekeeping.now())
