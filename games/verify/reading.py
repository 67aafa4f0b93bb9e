"""From the bytes of a file, however an editor saved them, to one export or one for each line."""

import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from games.engine.record import FORMAT
from games.verify.faults import Unreadable, quoted

MAX_MEGABYTES = 64
MAX_DEPTH = 32
TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep, which no export is."


class Piece(NamedTuple):
    # None if it is the whole file.
    line: int | None
    text: str


def read(stream: IO[bytes]) -> Any:
    """A file that holds one export."""
    return parse(_whole("", _text_of(stream)))


def pieces(stream: IO[bytes]) -> Iterator[Piece]:
    """Holds one line at a time, unless the file is a single export laid out over many."""
    text = _text_of(stream)
    lines = _lines(text)
    opening = list(islice(lines, 2))
    if len(opening) == 2 and any(_is_export(piece) for piece in opening):
        yield from chain(opening, lines)
        return
    start = ""
    for number, line in opening:
        start += "\n" * ((number or 1) - 1 - start.count("\n")) + line
    yield _whole(start, text)


def _text_of(stream: Any) -> IO[str]:
    raw = io.BufferedReader(stream)
    # All that is checked is ASCII, so a name saved in a legacy code page need not stop the check.
    return io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]), errors="replace")


def _lines(text: IO[str]) -> Iterator[Piece]:
    """Blank lines count towards the size of the line before them."""
    limit, size = MAX_MEGABYTES * 2**20, 0
    for number, line in enumerate(iter(lambda: text.readline(limit + 1), ""), start=1):
        blank = not _trimmed(line).strip()
        size = len(line) + (size if blank else 0)
        if size > limit:
            raise _too_large("The file" if blank or number == 1 else f"Line {number}")
        if not blank:
            yield Piece(number, line)


def _whole(start: str, rest: IO[str]) -> Piece:
    limit = MAX_MEGABYTES * 2**20
    text = start + rest.read(limit + 1)
    if len(text) > limit:
        raise _too_large("The file")
    return Piece(None, text)


def _too_large(what: str) -> Unreadable:
    return Unreadable(f"{what} is over {MAX_MEGABYTES} MB, which no export is.")


def _trimmed(text: str) -> str:
    """Joined files have a byte-order mark each, and DOS tools end a file with Ctrl-Z."""
    return text.lstrip("\ufeff").rstrip("\x1a")


def _is_export(piece: Piece) -> bool:
    try:
        parsed = parse(piece)
    except Unreadable:
        return False
    return isinstance(parsed, dict) and parsed.get("format") == FORMAT


def parse(piece: Piece) -> Any:
    text = _trimmed(piece.text)
    if not text.strip():
        raise Unreadable("The file is empty.")
    try:
        parsed = json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Unreadable(_not_json(piece, error)) from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except ValueError:
        raise Unreadable("It holds a number that is too long to read.") from None
    _require_shallow(parsed)
    return parsed


def _not_json(piece: Piece, error: json.JSONDecodeError) -> str:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    if piece.line is None:
        advice = " Give each export one line." if cause == "Extra data" else ""
        return (
            f"The file is not JSON at line {error.lineno}, column {error.colno}: {cause}.{advice}"
        )
    advice = "" if piece.text.endswith("\n") else " The download may have been cut short."
    return f"It is not JSON at column {error.pos + 1}: {cause}.{advice}"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers differ on which copy of a key counts, so a second could hide a false one."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise Unreadable(f"The key {quoted(key)} appears twice in one object.")
        members[key] = value
    return members


def _number(text: str) -> int | float:
    """Some tools write 3 back as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _require_shallow(parsed: Any) -> None:
    level = [parsed]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for value in level
            if isinstance(value, dict | list)
            for child in (value.values() if isinstance(value, dict) else value)
        ]
    if level:
        raise Unreadable(TOO_DEEP)
