"""What one seat may see of a game: all that a bot or the stand-in gets to go on."""

from dataclasses import dataclass, field

from games.engine.dice import Hand
from games.engine.legal import Legal, legal_moves, out_of_turn
from games.engine.rules import Rules
from games.engine.state import Bid, Paso, State, direction_of, passer_in, shown_in


@dataclass(frozen=True, slots=True)
class TurnView:
    rules: Rules
    seat: int
    # The whole hand, shown dice included. It is empty while the seat is blind.
    hand: Hand = field(repr=False)
    dice_counts: tuple[int, ...]
    ones_wild: bool
    palifico: bool
    locked_face: int | None
    bids: tuple[Bid, ...]
    legal: Legal
    passes: tuple[Paso, ...] = ()
    # For each seat; empty where dice are lost.
    lives: tuple[int, ...] = ()
    # False if the seat is only being asked whether it will speak out of turn.
    on_turn: bool = True

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def dice_in_play(self) -> int:
        return sum(self.dice_counts)

    @property
    def blind(self) -> bool:
        return not self.hand

    @property
    def direction(self) -> str:
        return direction_of(self.bids)

    @property
    def passer(self) -> int | None:
        """The seat that has just passed, if the last move was a pass. A call doubts that pass."""
        return passer_in(self.passes, self.bids)

    def shown(self, seat: int) -> Hand:
        return shown_in(self.bids, seat)


def turn_view(state: State) -> TurnView:
    """Return the table as the seat to move sees it."""
    if state.to_move is None:
        raise ValueError("The game is over, so nobody is to move.")
    return seat_view(state, state.to_move)


def seat_view(state: State, seat: int) -> TurnView:
    """Return the table as a seat sees it. Off its turn, `legal` is what it may say out of turn."""
    on_turn = seat == state.to_move
    return TurnView(
        rules=state.rules,
        seat=seat,
        hand=state.seen_by(seat),
        dice_counts=tuple(each.dice_count for each in state.seats),
        ones_wild=state.ones_wild,
        palifico=state.round.palifico,
        locked_face=state.round.locked_face,
        bids=state.round.bids,
        legal=legal_moves(state) if on_turn else Legal((), out_of_turn(state, seat)),
        passes=state.round.passes,
        lives=tuple(each.lives for each in state.seats if each.lives is not None),
        on_turn=on_turn,
    )
