"""The player who goes by the odds alone. Also the stand-in for a missed turn."""

from games.bots.odds import chance_true, held
from games.engine.commands import Call, Move, PlaceBid
from games.engine.views import TurnView

# Out of turn, it calls a bid that is less likely than this, divided by the stakes.
HOPELESS = 0.12


def choose(view: TurnView) -> Move:
    """Call if the standing bid is likelier false than the best raise is true; else raise."""
    best = best_raise(view)
    if best is None:
        return Call()
    if view.standing is None:
        return best
    false = 1 - chance_true(view, view.standing.quantity, view.standing.face)
    return Call() if false > chance_true(view, best.quantity, best.face) else best


def best_raise(view: TurnView) -> PlaceBid | None:
    """Return the likeliest legal bid. A tie goes to the face held most, and then the lowest."""
    return max(
        (PlaceBid(span.min, span.face) for span in view.legal.bids),
        key=lambda bid: (chance_true(view, bid.quantity, bid.face), held(view, bid.face)),
        default=None,
    )


def speak(view: TurnView) -> Move | None:
    bid, stakes = view.bids[-1], 2 if view.rules.callers == "doubled" else 1
    if view.legal.call and chance_true(view, bid.quantity, bid.face, bid.pure) < HOPELESS / stakes:
        return Call()
    return None
