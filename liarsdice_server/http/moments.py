"""Reads a date and time as people write them, and refuses any that could mean two moments.

Python's and Django's readers will not do: they take 19.30 for a fraction of a second past 19:00.
"""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone

from languages.messages import because

EXAMPLE = "2027-03-01T19:00+01:00"
LOCAL_EXAMPLE = "2027-03-01 19:30"

# Seconds or milliseconds.
UNIX_TIME = re.compile(r"(\d{10})(?:\.(\d+)|(\d{3}))?", re.ASCII)
DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))(?!\d)")
TIME = re.compile(
    r"(?: ?T ?|,? )(?P<hour>\d\d?)"
    r"(?:(?P<mark>[:.H]?)(?P<minute>\d\d)"
    r"(?:(?P=mark)(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?"
    r"(?: ?(?P<half>[AP])\.?M\.?)?"
)
# An offset may have a space for its sign, which is what an unescaped + in a URL becomes.
ZONE = re.compile(
    r"(?: ?(?:Z|UTC|GMT))?"
    r"(?:(?: ?(?P<sign>[+-])| (?=\d\d))(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>00|30|45))?)?"
    r"(?: ?(?:Z|UTC))?"
)


def read_moment(text: str, *, utc_by_default: bool = False, local: bool = False) -> datetime:
    """Return the moment, or raise ValueError with a Message for whoever typed it.

    With `local` the zone may be left out, and the result then has none.
    """
    example = LOCAL_EXAMPLE if local else EXAMPLE
    typed = unicodedata.normalize("NFKC", text).replace("\u2212", "-").upper()
    typed = " ".join(typed.strip("\"' ").split())
    if unix := UNIX_TIME.fullmatch(typed):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2] or unix[3] or 0}"), UTC)
    date = DATE.match(typed)
    if date is None:
        raise ValueError(
            because(
                "year_not_first",
                "Write the year first, then the month and the day, as in {example}.",
                example=example,
            )
        )
    day, rest = _day(date), typed[date.end() :]
    if utc_by_default and rest.strip() in ("", "Z", "UTC"):
        return day
    time = TIME.match(rest)
    if time is None and local:
        raise ValueError(
            because(
                "local_time_of_day_needed",
                "Follow the date with a time of day, as in {example}.",
                example=example,
            )
        )
    if time is None:
        raise ValueError(
            because(
                "time_of_day_needed",
                "Follow the date with a time of day and its zone, as in {example}.",
                example=example,
            )
        )
    if local and rest[time.end() :].strip() in ("", "H"):
        return _at(day, time).replace(tzinfo=None)
    zone = _zone(rest[time.end() :] or ("Z" if utc_by_default else ""))
    # In "19 00" the second number is not an offset that has lost its plus.
    if time["minute"] is None and re.match(r" \d", rest[time.end() :]):
        raise ValueError(
            because(
                "colon_needed",
                "Put a colon between the hour and the minutes, as in {example}.",
                example=example,
            )
        )
    return _at(day, time).replace(tzinfo=zone)


def _day(date: re.Match[str]) -> datetime:
    year, month, day = (int(part) for part in date.groups() if part)
    try:
        return datetime(year, month, day, tzinfo=UTC)
    except ValueError:
        raise ValueError(
            because(
                "no_such_date", "There is no such date. Write the year, the month, then the day."
            )
        ) from None


def _at(day: datetime, time: re.Match[str]) -> datetime:
    hour, minute, second = (int(time[part] or 0) for part in ("hour", "minute", "second"))
    if minute > 59 or second > 59 or not (1 <= hour <= 12 if time["half"] else hour < 24):
        raise ValueError(
            because("no_such_time", "There is no such time of day. Write it as 19:30 or 7:30 pm.")
        )
    if time["half"]:
        hour = hour % 12 + 12 * (time["half"] == "P")
    microsecond = int((time["fraction"] or "")[:6].ljust(6, "0"))
    return day.replace(hour=hour, minute=minute, second=second, microsecond=microsecond)


def _zone(text: str) -> timezone:
    found = ZONE.fullmatch(text)
    if not text or found is None:
        raise ValueError(
            because(
                "zone_needed",
                "End the time with its zone: Z for UTC, or an offset as in {example}.",
                example=EXAMPLE,
            )
        )
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    return timezone(-offset if found["sign"] == "-" else offset)
