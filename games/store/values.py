"""Keeps the engine's seats, rounds and bids in their rows.

A field that the database must query or constrain has a column of the same name. Every other field
goes in the row's `extra`, so the engine can gain a field with no migration.
"""

import json
from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter

from games.engine import state as engine
from games.engine.dice import Hand
from games.engine.rules import Rules
from games.models import Bid, Round, Seat
from players.models import Kind

Value = TypeVar("Value", engine.Seat, engine.Round, engine.Bid)

COLUMNS: dict[type, tuple[str, ...]] = {
    engine.Seat: ("dice_count", "missed", "place", "moved", "palifico_spent"),
    engine.Round: ("number", "opener", "palifico", "locked_face"),
    engine.Bid: ("seat", "quantity", "face", "auto"),
}
# These come from a seat's player, a round's secret column, and a round's `Bid` rows.
KEPT_ELSEWHERE = ("bot", "hands", "bids")
# What a query must select for `bids_of`.
BID_COLUMNS = ("number", "seat", "quantity", "face", "auto", "extra")


def write(row: Seat | Round | Bid, value: engine.Seat | engine.Round | engine.Bid) -> None:
    kind: type = type(value)
    for name in COLUMNS[kind]:
        setattr(row, name, getattr(value, name))
    row.extra = {
        name: adapter.dump_python(getattr(value, name), mode="json")
        for name, adapter in _extra_fields(kind).items()
        if getattr(value, name) != _defaults(kind)[name]
    } or None


def seat_of(row: Seat) -> engine.Seat:
    return _read(engine.Seat, row, bot=row.player.kind == Kind.BOT)


def lives_in(extra: dict[str, Any] | None, rules: Rules) -> int | None:
    """Return a seat's lives, before the start too, or None at a table where dice are lost."""
    return (extra or {}).get("lives", rules.lives) if rules.lives else None


def passes_in(extra: dict[str, Any] | None) -> tuple[engine.Paso, ...]:
    """Return a round's passes, from its `extra`."""
    return tuple(_extra(engine.Round, extra).get("passes", ()))


def round_of(row: Round, bids: Iterable[engine.Bid], hands: tuple[Hand, ...] = ()) -> engine.Round:
    """Return the round. Its hands are secret, so it has none unless the caller passes them."""
    return _read(engine.Round, row, bids=tuple(bids), hands=hands)


def bid_of(row: Bid) -> engine.Bid:
    return _read(engine.Bid, row)


def bids_of(rows: Iterable[list[Any]]) -> tuple[engine.Bid, ...]:
    """Return a round's bids in order, from lists of `BID_COLUMNS`."""
    bids = []
    for _, seat, quantity, face, auto, extra in sorted(rows):
        # SQLite gives a JSON column inside a list as text.
        stored = json.loads(extra) if isinstance(extra, str) else extra
        bids.append(engine.Bid(seat, quantity, face, bool(auto), **_extra(engine.Bid, stored)))
    return tuple(bids)


def _read(kind: type[Value], row: Seat | Round | Bid, **given: Any) -> Value:
    columns = {name: getattr(row, name) for name in COLUMNS[kind]}
    return kind(**columns, **given, **_extra(kind, row.extra))


def _extra(kind: type, stored: dict[str, Any] | None) -> dict[str, Any]:
    """Read a row's `extra`. A field at its default is not stored, and nor is one newer than it."""
    if not stored:
        return {}
    return {name: _extra_fields(kind)[name].validate_python(each) for name, each in stored.items()}


@cache
def _extra_fields(kind: type) -> dict[str, TypeAdapter[Any]]:
    return {
        name: TypeAdapter(hint)
        for name, hint in get_type_hints(kind).items()
        if name not in COLUMNS[kind] + KEPT_ELSEWHERE
    }


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {field.name: field.default for field in fields(kind)}
