"""Moves as plain data: as requests and reviews write them, and as the log records them."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from types import UnionType
from typing import Any, cast, get_args, get_origin

from games.engine.commands import MOVES, Move, PlaceBid
from games.engine.events import NamedMove


class BadMove(ValueError):
    """The data is not a move; the message says why."""


def write_move(move: Move) -> NamedMove:
    """Return the move's type and its fields, leaving out those that are at their default."""
    given = {
        field.name: list(value) if isinstance(value, tuple) else value
        for field in fields(move)
        if (value := getattr(move, field.name)) != field.default
    }
    return cast(NamedMove, {"type": move.type, **given})


def read_move(data: Mapping[str, Any]) -> Move:
    """Return the move that `write_move` wrote. Keys that are not its fields are ignored."""
    name = data.get("type")
    if not isinstance(name, str) or name not in MOVES:
        raise BadMove(f"Its type must be one of: {', '.join(MOVES)}.")
    given = {
        field.name: _typed(field.name, data.get(field.name), field.type)
        for field in fields(MOVES[name])
        if field.name in data or field.default is MISSING
    }
    return MOVES[name](**given)


def _typed(name: str, value: object, hint: Any) -> Any:
    if get_origin(hint) is tuple and isinstance(value, list | tuple):
        return tuple(_typed(name, item, get_args(hint)[0]) for item in value)
    if type(value) not in (get_args(hint) if isinstance(hint, UnionType) else (hint,)):
        raise BadMove(f"Its {name} is missing or has the wrong type.")
    return value


def move_in(event_type: str, data: Mapping[str, Any]) -> Move | None:
    """Return the move that an event of the log records, if it records one."""
    match event_type, data:
        case "bid_placed", _:
            return read_move({**data, "type": PlaceBid.type})
        case "round_ended", {"ended_by": str(name)} if name in MOVES:
            return read_move({"type": name})
        case "move_made", {"move": dict(written)}:
            return read_move(written)
    return None


def mover_key(event_type: str) -> str:
    """Return the key under which an event that records a move names the mover's seat."""
    return "by" if event_type == "round_ended" else "seat"
