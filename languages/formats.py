"""Lists, durations and times as each language writes them, for a message's places."""

from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from typing import Any, Literal

from babel import Locale
from babel.dates import format_datetime
from babel.lists import format_list
from babel.units import format_unit

from languages.catalogue import ENGLISH, locale
from languages.current import language
from languages.messages import Worded

UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def _locale() -> Locale:
    # Our English is British, which puts no comma before "and".
    return locale("en-GB" if language() == ENGLISH else language())


def listed(items: Iterable[Any], style: Literal["standard", "or"] = "standard") -> Worded:
    """Return "a, b and c", or with the style `or`, "a, b or c"."""
    items = list(items)
    data = [each.data if isinstance(each, Worded) else each for each in items]
    return Worded(data, lambda: format_list([str(each) for each in items], style, _locale()))


def duration(seconds: int) -> Worded:
    """Return a length of time in its largest whole unit. Programs get the seconds."""
    unit = next(unit for unit, size in UNITS.items() if seconds % size == 0)
    amount = seconds // UNITS[unit]
    return Worded(seconds, lambda: format_unit(amount, f"duration-{unit}", locale=_locale()))


def moment(at: datetime, zone: tzinfo = UTC) -> Worded:
    """Return a date and time in a zone, which it names. Programs get an RFC 3339 time."""

    def words() -> str:
        local = at.astimezone(zone).replace(second=0)
        day = format_datetime(local, _locale().date_formats["medium"].pattern, locale=_locale())
        return f"{day} {local:%H:%M} {zone}"

    return Worded(at.astimezone(UTC).isoformat().replace("+00:00", "Z"), words)
