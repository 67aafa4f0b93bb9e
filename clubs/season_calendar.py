"""Evenings as an iCalendar file (RFC 5545)."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

LINE_BYTES = 75
REFRESH = "PT1H"


class Entry(NamedTuple):
    uid: str
    # Rises with each change of time or status, so that an app replaces its copy.
    sequence: int
    title: str
    link: str
    start: datetime
    end: datetime
    cancelled: bool


def calendar(name: str, entries: Iterable[Entry], now: datetime) -> bytes:
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//liarsdice-server//seasons//EN",
        "METHOD:PUBLISH",
        f"NAME:{_text(name)}",
        f"X-WR-CALNAME:{_text(name)}",
        f"REFRESH-INTERVAL;VALUE=DURATION:{REFRESH}",
        f"X-PUBLISHED-TTL:{REFRESH}",
    ]
    for entry in entries:
        lines += [
            "BEGIN:VEVENT",
            f"UID:{entry.uid}",
            f"SEQUENCE:{entry.sequence}",
            f"DTSTAMP:{_time(now)}",
            f"DTSTART:{_time(entry.start)}",
            f"DTEND:{_time(entry.end)}",
            f"SUMMARY:{_text(entry.title)}",
            f"DESCRIPTION:{_text(entry.link)}",
            f"URL:{entry.link}",
            f"STATUS:{'CANCELLED' if entry.cancelled else 'CONFIRMED'}",
            "END:VEVENT",
        ]
    lines.append("END:VCALENDAR")
    return b"".join(part + b"\r\n" for line in lines for part in _folded(line))


def _time(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return r"\n".join(re.sub(r"[\\;,]", r"\\\g<0>", text).splitlines())


def _folded(line: str) -> Iterator[bytes]:
    """Break a long line, never inside a character."""
    part = b""
    for character in map(str.encode, line):
        if len(part) + len(character) > LINE_BYTES:
            yield part
            part = b" "
        part += character
    yield part
