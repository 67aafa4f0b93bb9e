"""Why a command was turned down, in words that say what to do instead."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from games.engine.bidding import BidRange
from games.engine.commands import Exact
from games.engine.faces import FACE_NAMES
from games.engine.legal import Legal


class Refusal(Exception):
    code: str


class GameNotActive(Refusal):
    code = "game_not_active"


class StaleTurn(Refusal):
    code = "stale_turn"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class TurnNeeded(Refusal):
    """A move out of turn did not say which turn its maker saw."""

    code = "invalid_request"


class IllegalMove(Refusal):
    code = "illegal_move"

    def __init__(self, objection: str, legal: Legal) -> None:
        super().__init__(f"{objection} {_advice(legal)}")
        self.legal = legal


def _advice(legal: Legal) -> str:
    if not legal.bids and not legal.pure_bids:
        left = (f"say {move.type}" if move == Exact() else move.type for move in legal.others)
        return f"No raise is left: {' or '.join(left)}."
    pure = [span for span in legal.pure_bids if span.face != 1]
    choices = [*_ranges(legal.bids), *(f"{each}, pure" for each in _ranges(pure))]
    if legal.call:
        choices.append("call")
    return f"Bid {'; or '.join(choices)}."


def _ranges(bids: Iterable[BidRange]) -> Iterator[str]:
    for least, spans in groupby(bids, key=lambda span: span.min):
        *names, last = (FACE_NAMES[span.face] for span in spans)
        faces = f"{', '.join(names)} or {last}" if names else last
        yield f"{least} or more {faces}"
