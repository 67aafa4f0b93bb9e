"""Goes through an ended round again, to find what each mover could see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine import play
from games.engine.commands import Call, Exact, Move, PlaceBid, Play
from games.engine.dice import Dealer
from games.engine.events import Outcome
from games.engine.rules import Rules
from games.engine.state import Bid, Round, Seat, State
from games.engine.views import TurnView, turn_view

PLAYER, STAND_IN, STANDING_ORDER = "player", "stand_in", "standing_order"
ENDING_MOVES: dict[str, Move] = {"call": Call(), "exact": Exact()}


@dataclass(frozen=True, slots=True)
class EndedRound:
    rules: Rules
    seats: int
    opener: int
    palifico: bool
    bids: Sequence[Bid]
    outcome: Outcome

    @property
    def number(self) -> int:
        return self.outcome["number"]

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        shown = {hand["seat"]: tuple(hand["dice"]) for hand in self.outcome["hands"]}
        return tuple(shown.get(seat, ()) for seat in range(self.seats))

    @property
    def played_out(self) -> bool:
        return self.outcome["ended_by"] in ENDING_MOVES


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    view: TurnView
    move: Move
    made_by: str


def turns_of(ended: EndedRound) -> Iterator[Turn]:
    hands, outcome = ended.hands, ended.outcome
    state = State(
        rules=ended.rules,
        max_missed=1,
        # Only bids are played again, so nothing is dealt.
        dealer=Dealer(b"", ""),
        seats=tuple(Seat(len(hand)) for hand in hands),
        round=Round(ended.number, ended.opener, hands, palifico=ended.palifico),
        turn=0,
        to_move=ended.opener,
    )
    for bid in ended.bids:
        move = PlaceBid(bid.quantity, bid.face)
        yield Turn(ended.number, turn_view(state), move, STAND_IN if bid.auto else PLAYER)
        state, _ = play.apply(state, Play(bid.seat, move))
    if ended.played_out:
        in_person = STAND_IN if outcome["auto"] else PLAYER
        made_by = STANDING_ORDER if outcome.get("standing_order") else in_person
        yield Turn(ended.number, turn_view(state), ENDING_MOVES[outcome["ended_by"]], made_by)
