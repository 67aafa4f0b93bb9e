"""From the bytes of a file to one export, or to one for each line."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any, NamedTuple

from games.verify.faults import Unreadable, quoted

MAX_MEGABYTES = 64
MAX_DEPTH = 32
TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep, which no export is."


class Piece(NamedTuple):
    # None if it is the whole file.
    line: int | None
    content: bytes


def pieces(stream: IO[bytes]) -> Iterator[Piece]:
    """Yield each line if the file has an export to a line, and otherwise the whole file."""
    limit = MAX_MEGABYTES * 2**20
    lines = iter(lambda: stream.readline(limit + 1), b"")
    head, filled = bytearray(), []
    for line in lines:
        head += line
        filled += [line] if line.strip() else []
        if len(filled) == 2 or (len(head) > limit and line.isspace()):
            break
    # Either line will do, so that a damaged first line does not hide the others.
    if len(filled) == 2 and any(map(_is_one_object, filled)):
        for number, line in enumerate(chain(bytes(head).splitlines(True), lines), start=1):
            if line.strip():
                yield Piece(number, _within(limit, line, f"Line {number}"))
    else:
        yield Piece(None, _within(limit, bytes(head) + stream.read(limit + 1), "The file"))


def _is_one_object(line: bytes) -> bool:
    return line.removeprefix(BOM_UTF8).startswith(b"{") and line.rstrip().endswith(b"}")


def _within(limit: int, content: bytes, what: str) -> bytes:
    if len(content) > limit:
        raise Unreadable(f"{what} is over {MAX_MEGABYTES} MB, which no export is.")
    return content


def parse(piece: Piece) -> Any:
    if not piece.content.strip():
        raise Unreadable("The file is empty.")
    try:
        parsed = json.loads(piece.content, object_pairs_hook=_object, parse_float=_number)
    except UnicodeDecodeError:
        raise Unreadable("It is not JSON. If it is an export, save it as UTF-8.") from None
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
        advice = " Give each export one line, in UTF-8." if cause == "Extra data" else ""
        return (
            f"The file is not JSON at line {error.lineno}, column {error.colno}: {cause}.{advice}"
        )
    advice = "" if piece.content.endswith(b"\n") else " The download may have been cut short."
    return f"It is not JSON at column {error.pos + 1}: {cause}.{advice}"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key. Readers differ on which copy counts, so one could hide a false one."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise Unreadable(f"The key {quoted(key)} appears twice in one object.")
        members[key] = value
    return members


def _number(text: str) -> int | float:
    """Read 3.0 as 3, since some tools rewrite whole numbers so."""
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
