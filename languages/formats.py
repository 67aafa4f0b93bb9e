"""Lists, numbers, durations and times as each language writes them, for a message's places.

English lists and durations are written here, so that a move in English loads none of Babel's data.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from typing import Any, Literal

from languages.catalogue import ENGLISH, locale
from languages.current import language
from languages.messages import Worded

UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def listed(items: Iterable[Any], style: Literal["standard", "or"] = "standard") -> Worded:
    """Return "a, b and c", or with the style `or`, "a, b or c"."""
    items = list(items)

    def words() -> str:
        parts = [str(each) for each in items]
        if language() == ENGLISH:
            last_joint = " or " if style == "or" else " and "
            return last_joint.join([", ".join(parts[:-1]), parts[-1]] if len(parts) > 1 else parts)
        from babel.lists import format_list

        return format_list(parts, style, locale(language()))

    return Worded(items, words)


def hundredths(number: float) -> Worded:
    """Return a number to two decimal places."""
    number = round(number, 2)

    def words() -> str:
        from babel.numbers import format_decimal

        return format_decimal(number, "0.00", locale(language()))

    return Worded(number, words)


def duration(seconds: int) -> Worded:
    """Return a length of time in its largest whole unit. Programs get the seconds."""
    whole = (unit for unit, size in UNITS.items() if seconds and seconds % size == 0)
    unit = next(whole, "second")
    amount = seconds // UNITS[unit]

    def words() -> str:
        if language() == ENGLISH:
            return f"1 {unit}" if amount == 1 else f"{amount:,} {unit}s"
        from babel.units import format_unit

        return format_unit(amount, f"duration-{unit}", locale=locale(language()))

    return Worded(seconds, words)


def moment(at: datetime, zone: tzinfo = UTC) -> Worded:
    """Return a date and time in a zone, which it names. Programs get an RFC 3339 time."""

    def words() -> str:
        from babel.dates import format_date

        local = at.astimezone(zone)
        # Our English is British, which puts the day first.
        day = format_date(local, locale=locale("en-GB" if language() == ENGLISH else language()))
        return f"{day} {local:%H:%M} {zone}"

    return Worded(at.astimezone(UTC).isoformat().replace("+00:00", "Z"), words)
