"""The figures and series on the admin's home page."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.models import Activity
from liarsdice_server import timekeeping

DAYS, HOURS = 14, 48


@dataclass(frozen=True, slots=True)
class Period:
    start: datetime
    hours: list[Activity]

    def total(self, name: str) -> int:
        return round(sum(getattr(hour, name) for hour in self.hours))

    def ratio(self, name: str, per: str, scale: float = 1) -> float | None:
        whole = self.total(per)
        return round(scale * self.total(name) / whole, 1) if whole else None

    @property
    def active_games(self) -> int | None:
        return self.hours[-1].active_games if self.hours else None


@dataclass(frozen=True, slots=True)
class Trends:
    """Oldest first. The last hour and the last day are still going on."""

    hours: list[Period]
    days: list[Period]


def trends() -> Trends:
    hour = timekeeping.now().replace(minute=0, second=0, microsecond=0)
    first_day = hour.replace(hour=0) - timedelta(days=DAYS - 1)
    rows = list(Activity.objects.filter(hour__gte=first_day).order_by("hour"))

    def periods(last: datetime, length: timedelta, count: int) -> list[Period]:
        starts: Iterable[datetime] = (last - length * back for back in reversed(range(count)))
        return [Period(at, [r for r in rows if at <= r.hour < at + length]) for at in starts]

    return Trends(
        hours=periods(hour, timedelta(hours=1), HOURS),
        days=periods(hour.replace(hour=0), timedelta(days=1), DAYS),
    )
