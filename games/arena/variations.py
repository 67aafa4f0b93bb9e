"""Three variations on `normal`, kept for measuring `hard` and never for tuning it."""

from collections.abc import Mapping
from random import Random

from games.bots import normal
from games.bots.levels import Strategy
from games.bots.odds import held
from games.bots.options import least_raises
from games.engine.commands import Call, Move, PlaceBid
from games.engine.views import TurnView


def honest(view: TurnView, _rng: Random) -> Move:
    """Bids only what its own hand proves, and otherwise calls. An opener has to bid anyway."""
    best = normal.best_raise(view)
    if best and (view.standing is None or held(view, best.face, best.pure) >= best.quantity):
        return best
    return Call()


def doubter(view: TurnView, _rng: Random) -> Move:
    """Calls whenever the standing bid is less likely than not, and otherwise raises."""
    if normal.chance_call_wins(view) > 0.5:
        return Call()
    return normal.best_raise(view) or Call()


def bluffer(view: TurnView, rng: Random) -> Move:
    """Makes a third of its bids on the legal face that it holds least."""
    move = normal.play(view, rng)
    if isinstance(move, PlaceBid) and rng.random() < 1 / 3:
        return min(least_raises(view), key=lambda bid: held(view, bid.face, bid.pure))
    return move


VARIATIONS: Mapping[str, Strategy] = {"honest": honest, "doubter": doubter, "bluffer": bluffer}
