"""What the clients saw during a drill, and what the server says afterwards."""

import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from benchmarks.drill.storage import Sizes
from tests.support.push_service import Push


class Move(NamedTuple):
    game: str
    turn: int
    seat: int
    type: str
    quantity: int | None = None
    face: int | None = None
    pure: bool = False
    direction: str | None = None
    show: tuple[int, ...] = ()


class Sight(NamedTuple):
    """What one player's view told of the dice, after so many bids of a round."""

    game: str
    round: int
    bids: int
    seat: int
    dice: list[int]
    shown: list[list[int]]
    # The latest round whose hands it gave.
    revealed: int
    # Any other fields that held dice or the seed.
    secrets: list[str]


class Notice(NamedTuple):
    type: str
    game: str
    player: str
    turn: int | None = None


class Held(NamedTuple):
    """A tournament, as the server told of it at the end."""

    view: Any
    rounds: list[Any]
    standings: list[Any]


@dataclass
class ClubRecord:
    """A club, from its founding to the end of its one season."""

    id: str
    # At each look: who should have been in it, and the roles that the server listed.
    rosters: list[tuple[set[str], dict[str, str]]] = field(default_factory=list)
    # By table or tournament: who was a member while it had room.
    open_to: dict[str, set[str]] = field(default_factory=dict)
    # As the server told of them at the end.
    season: Any = None
    table: list[Any] = field(default_factory=list)
    tournaments: list[Any] = field(default_factory=list)


@dataclass
class Heard:
    """All that one game's stream told, over however many connections."""

    # Each message's id and data.
    events: list[tuple[int, Any]] = field(default_factory=list)
    connections: int = 0
    ended: bool = False


@dataclass
class Evidence:
    began: float = field(default_factory=time.monotonic)
    timeline: list[str] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    statuses: Counter[int] = field(default_factory=Counter)
    dropped_answers: int = 0
    # Anything that a client met and never should: a 500, a hang, a 503 with no Retry-After.
    surprises: list[str] = field(default_factory=list)
    acknowledged: list[Move] = field(default_factory=list)
    sights: list[Sight] = field(default_factory=list)
    # Games that the clients were told they had made or been matched into.
    made: set[str] = field(default_factory=set)
    with_webhooks: set[str] = field(default_factory=set)
    notices: set[Notice] = field(default_factory=set)
    # By player: the pushes that their browser has decrypted so far.
    pushes: dict[str, list[Push]] = field(default_factory=dict)
    # Games that were left to reach their limit.
    limited: set[str] = field(default_factory=set)
    tournaments: list[Held] = field(default_factory=list)
    clubs: list[ClubRecord] = field(default_factory=list)
    # By game.
    streams: dict[str, Heard] = field(default_factory=dict)
    # Seconds from each cut until the stream that it broke was open on the other host.
    resumed_after: list[float] = field(default_factory=list)
    # Of Postgres, before play and after.
    sizes: list[Sizes] = field(default_factory=list)

    # Every game that any player sits in: its export, or None if it is not over.
    exports: dict[str, Any] = field(default_factory=dict)
    # How often each (game, player) appears in rating histories.
    ratings: Counter[tuple[str, str]] = field(default_factory=Counter)

    def progress(self) -> str:
        return (
            f"{time.monotonic() - self.began:4.0f} s: {len(self.acknowledged)} moves, "
            f"{self.faults.total()} faults, {len(self.surprises)} surprises"
        )

    def note(self, what: str) -> None:
        """With the time of day, to lay beside the servers' logs."""
        self.timeline.append(f"{datetime.now(UTC):%T.%f} {self.progress()}; {what}")
