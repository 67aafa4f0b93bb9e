"""The hours of each day in which a player is not to be disturbed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

LONGEST = timedelta(hours=10)

Span = tuple[datetime, datetime]


@dataclass(frozen=True, slots=True)
class QuietHours:
    zone: str
    start: time
    end: time

    def __str__(self) -> str:
        return f"{self.start:%H:%M} {self.end:%H:%M} {self.zone}"

    @classmethod
    def parse(cls, text: str) -> "QuietHours":
        start, end, zone = text.split()
        return cls(zone, time.fromisoformat(start), time.fromisoformat(end))

    def spans(self, since: datetime) -> Iterator[Span]:
        """Yield, in UTC and without end, each stretch of quiet hours that ends after `since`.

        They follow the wall clock, so a night on which it changes is an hour longer or shorter.
        """
        zone = ZoneInfo(self.zone)
        first = since.astimezone(zone).date() - timedelta(days=1)
        for days in count():
            day = first + timedelta(days=days)
            last_day = day + timedelta(days=self.end < self.start)
            start = datetime.combine(day, self.start, zone).astimezone(UTC)
            end = datetime.combine(last_day, self.end, zone).astimezone(UTC)
            if end > max(since, start):
                yield start, end

    def over_at(self, moment: datetime) -> datetime:
        """Return the end of the quiet hours that the moment falls in, or else the moment itself."""
        start, end = next(self.spans(moment))
        return end if start <= moment else moment


def length(start: time, end: time) -> timedelta:
    return timedelta(hours=end.hour - start.hour, minutes=end.minute - start.minute) % timedelta(1)
