"""The list of legal moves that views, refusals and bots are given."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import bidding
from games.engine.bidding import BidRange
from games.engine.commands import PLAIN_MOVES, Call, Exact, Move, Pass, PlaceBid
from games.engine.state import State


@dataclass(frozen=True, slots=True)
class Legal:
    # Those that need no further field, lowest face first by the table's ranking.
    bids: tuple[BidRange, ...]
    # The legal moves that are not bids.
    others: tuple[Move, ...]
    # Those that may be made pure. Bids on ones are in both lists.
    pure_bids: tuple[BidRange, ...] = ()
    # Whether a bid may show dice, and whether it may choose the direction.
    show: bool = False
    direction: bool = False

    @property
    def call(self) -> bool:
        return Call() in self.others

    @property
    def exact(self) -> bool:
        return Exact() in self.others

    @property
    def can_pass(self) -> bool:
        return Pass() in self.others

    def allows(self, move: Move) -> bool:
        """Whether the move is listed. Which dice can be shown also depends on the hand."""
        if not isinstance(move, PlaceBid):
            return move in self.others
        if move.direction not in (None, *(bidding.DIRECTIONS if self.direction else ())):
            return False
        spans = self.pure_bids if move.pure else self.bids
        listed = any(span.holds(move.quantity, move.face) for span in spans)
        return listed and (self.show or not move.show)

    def moves(self) -> Iterator[Move]:
        """Yield each legal move once, with no direction chosen and no dice shown."""
        for span in self.bids:
            yield from (PlaceBid(q, span.face) for q in range(span.min, span.max + 1))
        for span in self.pure_bids:
            if span.face != 1:
                yield from (PlaceBid(q, span.face, True) for q in range(span.min, span.max + 1))
        yield from self.others


def legal_moves(state: State) -> Legal:
    """Return what the seat to move may do."""
    seat = state.to_move
    if seat is None:
        return Legal((), ())
    bids, pure_bids = bidding.legal_bids(state), bidding.legal_bids(state, pure=True)
    return Legal(
        bids,
        tuple(move for move in PLAIN_MOVES if not move.objection(state, seat)),
        pure_bids,
        show=bool(bids or pure_bids) and bidding.may_show(state, seat),
        direction=bidding.may_choose_direction(state),
    )


def out_of_turn(state: State, seat: int) -> tuple[Move, ...]:
    """Return what a seat may say although it is not to move."""
    if state.over or seat == state.to_move or not state.seats[seat].dice_count:
        return ()
    return tuple(move for move in PLAIN_MOVES if move.open_out_of_turn(state, seat))
