"""What a player whose move was refused may do instead."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from games.engine.bidding import BidRange
from games.engine.legal import Legal
from languages.formats import listed
from languages.messages import because, t

FACE_NAMES = {
    1: because("face_ones", "ones"),
    2: because("face_twos", "twos"),
    3: because("face_threes", "threes"),
    4: because("face_fours", "fours"),
    5: because("face_fives", "fives"),
    6: because("face_sixes", "sixes"),
}
STARS = because("face_stars", "stars")
MOVES = {
    "call": because("left_to_call", "call"),
    "exact": because("left_to_exact", "say exact"),
    "pass": because("left_to_pass", "pass"),
}


def advice(legal: Legal, *, stars: bool) -> str:
    pure = _ranges((span for span in legal.pure_bids if span.face != 1), stars)
    choices = [*_ranges(legal.bids, stars), *(t("{bid}, pure", bid=each) for each in pure)]
    if not choices:
        left = [MOVES.get(move.type, move.type) for move in legal.others]
        return t("No raise is left: {moves}.", moves=listed(left, "or"))
    bids, *rest = choices
    for more in rest:
        bids = t("{bids}; or {more_bids}", bids=bids, more_bids=more)
    return t("Bid {bids}; or call.", bids=bids) if legal.call else t("Bid {bids}.", bids=bids)


def _ranges(bids: Iterable[BidRange], stars: bool) -> Iterator[str]:
    names = FACE_NAMES | {1: STARS} if stars else FACE_NAMES
    for least, spans in groupby(bids, key=lambda span: span.min):
        faces = listed((names[span.face] for span in spans), "or")
        yield t("{quantity} or more {faces}", quantity=least, faces=faces)
