"""Everything that can be asked of a game in progress: first the moves, and then the commands.

A kind of move is a subclass of `Move` that is listed in `MOVES`. The API, the log, the verifier,
the arena and the terminal all take their moves from that list.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from games.engine import bidding, rounds
from games.engine.rounds import Step
from games.engine.state import Bid, State

NO_BID_YET = "Nobody has bid yet in this round."


@dataclass(frozen=True, slots=True)
class Move(ABC):
    """Something that a player does on a turn.

    Only a bid has fields. Each is an int, a bool, a str, or a tuple of one of those.
    """

    # Its name in requests, in the log and in the terminal.
    type: ClassVar[str]

    @abstractmethod
    def objection(self, state: State, seat: int) -> str | None:
        """Say why the seat may not make this move now, or return None if it may."""

    @abstractmethod
    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        """Return the next state and its events. `auto` is true for the stand-in's move.

        A move that ends the round gives its `type` as the outcome's `ended_by`. A move that
        returns no events is logged as `move_made`.
        """


@dataclass(frozen=True, slots=True)
class PlaceBid(Move):
    type = "bid"

    quantity: int
    face: int

    def objection(self, state: State, seat: int) -> str | None:
        return bidding.objection(state, self.quantity, self.face)

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        return bidding.place(state, Bid(seat, self.quantity, self.face, auto))


@dataclass(frozen=True, slots=True)
class Call(Move):
    type = "call"

    def objection(self, state: State, seat: int) -> str | None:
        return None if state.round.bids else NO_BID_YET

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        return rounds.call(state, seat, auto=auto)


@dataclass(frozen=True, slots=True)
class Exact(Move):
    type = "exact"

    def objection(self, state: State, seat: int) -> str | None:
        if state.rules.exact == "off":
            return "This table plays without the exact move."
        if state.round.palifico:
            return "Exact is barred in a palifico round."
        return None if state.round.bids else NO_BID_YET

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        return rounds.exact(state, seat, auto=auto)


MOVES: Mapping[str, type[Move]] = {kind.type: kind for kind in (PlaceBid, Call, Exact)}
# Every move that is not a bid.
PLAIN_MOVES = tuple(kind() for kind in MOVES.values() if kind is not PlaceBid)


@dataclass(frozen=True, slots=True)
class Play:
    """A seat's own move. With `turn`, it holds only if play has not moved on."""

    seat: int
    move: Move
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


@dataclass(frozen=True, slots=True)
class Miss:
    """The seat to move ran out of time. The stand-in's move is played unless this forfeits."""

    stand_in: Move
    # An operator ended the turn without waiting for its deadline.
    by_operator: bool = False


@dataclass(frozen=True, slots=True)
class Remove:
    """The operator forfeits a seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Cancel:
    """The server ends the game with no winner."""

    reason: str = "operator"


@dataclass(frozen=True, slots=True)
class CallTime:
    """The game's time is up. Each seat has used so many milliseconds of its clock."""

    clock_used: tuple[int, ...]
    # In milliseconds too. With none, nobody counts as stalling.
    limit: int | None = None


Command = Play | Resign | Miss | Remove | Cancel | CallTime
