"""What one seat may see of a game: all that a bot or the stand-in gets to go on."""

from dataclasses import dataclass, field

from games.engine.dice import Hand
from games.engine.legal import Legal, legal_moves
from games.engine.rules import Rules
from games.engine.state import Bid, State


@dataclass(frozen=True, slots=True)
class TurnView:
    rules: Rules
    seat: int
    hand: Hand = field(repr=False)
    dice_counts: tuple[int, ...]
    ones_wild: bool
    palifico: bool
    locked_face: int | None
    bids: tuple[Bid, ...]
    legal: Legal

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def dice_in_play(self) -> int:
        return sum(self.dice_counts)


def turn_view(state: State) -> TurnView:
    """Return the table as the seat to move sees it."""
    if state.to_move is None:
        raise ValueError("The game is over, so nobody is to move.")
    return TurnView(
        rules=state.rules,
        seat=state.to_move,
        hand=state.round.hands[state.to_move],
        dice_counts=tuple(seat.dice_count for seat in state.seats),
        ones_wild=state.ones_wild,
        palifico=state.round.palifico,
        locked_face=state.round.locked_face,
        bids=state.round.bids,
        legal=legal_moves(state),
    )
