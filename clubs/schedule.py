"""Turns the times on a club's wall clock into moments, and back. Pure functions."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo


def moment_of(local: datetime, time_zone: str) -> datetime:
    """Return the moment at which the zone's clocks show this time.

    A time that happens twice means the first. One that the clocks skip is read as if they had not
    yet changed, so 02:30 becomes 03:30. Calendars have the same two rules (RFC 5545, 3.3.5).
    """
    return local.replace(tzinfo=ZoneInfo(time_zone), fold=0).astimezone(UTC)


def local_of(moment: datetime, time_zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(time_zone)).replace(tzinfo=None, fold=0)


def nth(first: datetime, every_days: int, index: int) -> datetime:
    """Return the local time of the evening that comes `index` after the first."""
    return first + timedelta(days=every_days * index)
