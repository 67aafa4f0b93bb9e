"""The list of legal moves that views, refusals and bots are given."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.bidding import BidRange, legal_bids
from games.engine.commands import PLAIN_MOVES, Call, Exact, Move, PlaceBid
from games.engine.state import State


@dataclass(frozen=True, slots=True)
class Legal:
    # Lowest face first, by the table's ranking.
    bids: tuple[BidRange, ...]
    # The legal moves that are not bids.
    others: tuple[Move, ...]

    @property
    def call(self) -> bool:
        return Call() in self.others

    @property
    def exact(self) -> bool:
        return Exact() in self.others

    def allows(self, move: Move) -> bool:
        if isinstance(move, PlaceBid):
            return any(span.holds(move.quantity, move.face) for span in self.bids)
        return move in self.others

    def moves(self) -> Iterator[Move]:
        for span in self.bids:
            yield from (PlaceBid(q, span.face) for q in range(span.min, span.max + 1))
        yield from self.others


def legal_moves(state: State) -> Legal:
    """Return what the seat to move may do."""
    seat = state.to_move
    if seat is None:
        return Legal((), ())
    others = tuple(move for move in PLAIN_MOVES if not move.objection(state, seat))
    return Legal(legal_bids(state), others)
