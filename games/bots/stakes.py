"""What the end of a round is worth to a seat, counted in its own dice or lives."""

from collections.abc import Sequence

from games.engine.state import Bid
from games.engine.views import TurnView


def stake(view: TurnView, seat: int) -> int:
    """Return what a seat has left to lose."""
    return (view.lives or view.dice_counts)[seat]


def gain(view: TurnView) -> float:
    """Return the worth of one rival's loss, which helps all the others as much as it helps us."""
    return 1 / (sum(map(bool, view.dice_counts)) - 1)


def is_doubled(view: TurnView) -> bool:
    """Whether a call by this seat, made now, costs its loser twice as much."""
    return view.rules.callers == "doubled" and not view.on_turn


def of_showdown(view: TurnView, bid: Bid, counts: Sequence[float], *, caller: int) -> float:
    """Return the worth of a call, given the chance of each count from none upward."""
    penalty, rival = view.rules.penalty, gain(view)
    times = 2 if caller == view.seat and is_doubled(view) else 1
    worth = 0.0
    for count, chance in enumerate(counts):
        loser = caller if count >= bid.quantity else bid.seat
        lost = 1 if penalty == "one" else abs(count - bid.quantity) or 1
        lost = min(lost * times, stake(view, loser))
        worth += chance * lost * (-1 if loser == view.seat else rival)
        if penalty == "boxed" and count == bid.quantity:
            # Everyone but the bidder loses one. The caller is counted above.
            worth += chance * (1 - rival)
    return worth


def of_exact(view: TurnView, right: float) -> float:
    """Return the worth of saying exact, given the chance of being right."""
    full = view.rules.lives or view.rules.dice
    pays = view.rules.exact == "spot_on" or stake(view, view.seat) < full
    return right * pays - (1 - right)
