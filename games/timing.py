"""The arithmetic of a clock that sometimes stands still. It knows nothing of why it does.

Quiet hours, outages, maintenance and vacations are all spans of time. Where two cover the same
moment, it counts once.
"""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from players.quiet_hours import QuietHours, Span


@dataclass(frozen=True, slots=True)
class Stops:
    quiet_hours: QuietHours | None = None
    spans: Iterable[Span] = ()

    def runs_out(self, start: datetime, allowed: timedelta) -> datetime:
        """Return when a clock that starts at `start` has run for the time allowed."""
        end = start + allowed
        for stop, resume in self._merged(start):
            if stop >= end:
                break
            end += resume - stop
        return end

    def running_time(self, start: datetime, end: datetime) -> timedelta:
        """Return how long the clock runs between two moments. It is negative if `end` is first."""
        if end < start:
            return -self.running_time(end, start)
        running = end - start
        for stop, resume in self._merged(start):
            if stop >= end:
                break
            running -= min(resume, end) - stop
        return running

    def _merged(self, since: datetime) -> Iterator[Span]:
        """Yield the stops in order, each cut back to what no earlier one covers."""
        quiet = self.quiet_hours.spans(since) if self.quiet_hours else ()
        for stop, resume in heapq.merge(sorted(self.spans), quiet) if self.spans else quiet:
            if resume > since:
                yield max(stop, since), resume
                since = resume
