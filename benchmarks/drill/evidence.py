"""What the clients saw during a drill, and what the server says afterwards."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Move(NamedTuple):
    game: str
    turn: int
    seat: int
    type: str
    quantity: int | None = None
    face: int | None = None


class Notice(NamedTuple):
    type: str
    game: str
    player: str
    turn: int | None = None


@dataclass
class Evidence:
    faults: Counter[str] = field(default_factory=Counter)
    statuses: Counter[int] = field(default_factory=Counter)
    dropped_answers: int = 0
    # Anything that a client met and never should: a 500, a hang, a 503 with no Retry-After.
    surprises: list[str] = field(default_factory=list)
    acknowledged: list[Move] = field(default_factory=list)
    # Games that the clients were told they had made or been matched into.
    made: set[str] = field(default_factory=set)
    with_webhooks: set[str] = field(default_factory=set)
    notices: set[Notice] = field(default_factory=set)

    # Every game that any player sits in: its export, or None if it is not over.
    exports: dict[str, Any] = field(default_factory=dict)
    # How often each (game, player) appears in rating histories.
    ratings: Counter[tuple[str, str]] = field(default_factory=Counter)
