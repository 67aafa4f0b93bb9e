"""From the bytes of a file, however an editor saved them, to parsed JSON."""

import json
from typing import IO, Any

from games.verify.faults import Unreadable, quoted

MAX_MEGABYTES = 64
MAX_DEPTH = 32
TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep, which no export is."


def read(stream: IO[bytes]) -> Any:
    limit = MAX_MEGABYTES * 2**20
    raw = stream.read(limit + 1)
    if len(raw) > limit:
        raise Unreadable(f"The file is over {MAX_MEGABYTES} MB, which no export is.")
    text = _decode(raw)
    if not text.strip():
        raise Unreadable("The file is empty.")
    try:
        parsed = json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"The file is not JSON at {where}: {error.msg}.") from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except ValueError:
        raise Unreadable("The file holds a number that is too long to read.") from None
    _require_shallow(parsed)
    return parsed


def _decode(raw: bytes) -> str:
    # All that is checked is ASCII, so a name saved in a legacy code page need not stop the check.
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    # DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a")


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
