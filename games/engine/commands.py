"""Everything that can be asked of a game in progress: first the moves, and then the commands.

A kind of move is a subclass of `Move` that is listed in `MOVES`. The API, the log, the verifier,
the arena and the terminal all take their moves from that list.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from games.engine import bidding, rounds
from games.engine.hands import FULL_HAND
from games.engine.rounds import Step
from games.engine.state import Bid, Paso, State

NO_BID_YET = "no_bid_yet"


@dataclass(frozen=True, slots=True)
class Move(ABC):
    """Something that a player does on a turn or, where the rules allow it, out of turn.

    Only a bid has fields. Each is an int, a bool, an optional str, or a tuple of ints.
    """

    # Its name in requests, in the log and in the terminal.
    type: ClassVar[str]

    @abstractmethod
    def objection(self, state: State, seat: int) -> str | None:
        """Return the reason why the seat may not make this move now, or None if it may.

        Each reason has its sentence in `games/words/refusals.py`.
        """

    @abstractmethod
    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        """Return the next state and its events. `auto` is true for the stand-in's move.

        A move that ends the round gives its `type` as the outcome's `ended_by`. A move that
        returns no events is logged as `move_made`.
        """

    def open_out_of_turn(self, state: State, seat: int) -> bool:
        """Whether this seat, which is still in but is not to move, may make the move now."""
        return False


@dataclass(frozen=True, slots=True)
class PlaceBid(Move):
    type = "bid"

    quantity: int
    face: int
    pure: bool = False
    direction: str | None = None
    show: tuple[int, ...] = ()

    def objection(self, state: State, seat: int) -> str | None:
        return bidding.objection(state, self._as_bid(state, seat, auto=False))

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        return bidding.place(state, self._as_bid(state, seat, auto=auto))

    def _as_bid(self, state: State, seat: int, *, auto: bool) -> Bid:
        return Bid(
            seat,
            self.quantity,
            self.face,
            auto,
            pure=bidding.is_pure(state.rules, self.face, asked=self.pure),
            direction=self.direction,
            show=tuple(sorted(self.show)),
        )


@dataclass(frozen=True, slots=True)
class Call(Move):
    """Doubts the standing bid or, straight after a pass, that pass."""

    type = "call"

    def objection(self, state: State, seat: int) -> str | None:
        return None if state.round.bids else NO_BID_YET

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        if (passer := state.round.passer) is not None:
            return rounds.doubt_pass(state, seat, passer, auto=auto)
        return rounds.call(state, seat, auto=auto)

    def open_out_of_turn(self, state: State, seat: int) -> bool:
        return state.rules.callers != "next" and _may_answer(state, seat)


@dataclass(frozen=True, slots=True)
class Exact(Move):
    type = "exact"

    def objection(self, state: State, seat: int) -> str | None:
        if state.rules.exact == "off":
            return "no_exact"
        if state.round.palifico:
            return "exact_while_blind" if state.blind_round else "exact_in_palifico"
        if state.round.passer is not None:
            return "exact_after_pass"
        if state.rules.exact_callers == "others" and seat == state.to_move:
            return "exact_only_out_of_turn"
        return None if state.round.bids else NO_BID_YET

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        return rounds.exact(state, seat, auto=auto)

    def open_out_of_turn(self, state: State, seat: int) -> bool:
        if state.rules.exact_callers == "next":
            return False
        return _may_answer(state, seat) and not self.objection(state, seat)


@dataclass(frozen=True, slots=True)
class Pass(Move):
    """A paso: the bid stands, and the passer claims a special hand."""

    type = "pass"

    def objection(self, state: State, seat: int) -> str | None:
        current = state.round
        if state.rules.passing == "off":
            return "no_passing"
        if current.palifico:
            return "pass_in_palifico"
        if state.seats[seat].dice_count != FULL_HAND:
            return "pass_needs_five_dice"
        if len(state.live_seats) < 3:
            return "pass_needs_three_players"
        if any(each.seat == seat for each in current.passes):
            return "already_passed"
        if current.passer is not None:
            return "pass_after_pass"
        return None if current.bids else NO_BID_YET

    def play(self, state: State, seat: int, *, auto: bool) -> Step:
        current = state.round
        passes = (*current.passes, Paso(seat, after=len(current.bids)))
        return state.next_turn(replace(current, passes=passes)), []


def _may_answer(state: State, seat: int) -> bool:
    """Whether the last move was another seat's bid."""
    bid = state.round.standing
    return bid is not None and bid.seat != seat and state.round.passer is None


MOVES: Mapping[str, type[Move]] = {kind.type: kind for kind in (PlaceBid, Call, Exact, Pass)}
# Every move that is not a bid.
PLAIN_MOVES = tuple(kind() for kind in MOVES.values() if kind is not PlaceBid)


@dataclass(frozen=True, slots=True)
class Play:
    """A seat's own move. With `turn`, it holds only if play has not moved on.

    A move out of turn needs `turn`, so that it lands only on the bid that its maker saw.
    """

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
