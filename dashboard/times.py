"""Writes lengths of time, and how far off a moment is."""

from datetime import datetime

from liarsdice_server import timekeeping

UNITS = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))


def duration(seconds: float) -> str:
    """Write a length of time in its two largest units."""
    parts: list[str] = []
    left = max(round(seconds), 0)
    for unit, size in UNITS:
        amount, left = divmod(left, size)
        if amount or parts:
            parts.append(f"{amount} {unit}" if amount else "")
    return " ".join(parts[:2]).strip() or "0 s"


def relative(moment: datetime) -> str:
    """Say how far off a moment is. A unit must fit twice, so that 47 hours is not one day."""
    seconds = (moment - timekeeping.now()).total_seconds()
    unit, size = next((each for each in UNITS if abs(seconds) >= 2 * each[1]), UNITS[-1])
    amount = round(abs(seconds) / size)
    if not amount:
        return "just now"
    return f"in {amount} {unit}" if seconds > 0 else f"{amount} {unit} ago"
