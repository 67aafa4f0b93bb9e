"""The strongest player: goes by the odds, and varies its raises."""

from random import Random

from games.bots import normal
from games.bots.odds import chance_true
from games.engine.commands import Move, PlaceBid
from games.engine.views import TurnView


def choose(view: TurnView, rng: Random) -> Move:
    move = normal.choose(view)
    if not isinstance(move, PlaceBid):
        return move
    floor = chance_true(view, move.quantity, move.face) * 0.9
    spans = [s for s in view.legal.bids if chance_true(view, s.min, s.face) >= floor]
    span = rng.choice(spans)
    return PlaceBid(span.min, span.face)
