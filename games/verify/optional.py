"""Fields that the engine writes only when they apply, so that adding one is a false claim too."""

from collections.abc import Set

from games.engine.events import Outcome, PlacedBid, RoundStarted, ShownHand, TimeCalled
from games.engine.record import RoundRecord

SHAPES = (PlacedBid, ShownHand, Outcome, RoundStarted, TimeCalled, RoundRecord)
# The server adds this one, and no replay can confirm it.
UNCHECKED = {"standing_order"}


def left_out(written: Set[str]) -> Set[str]:
    """Return the fields that the engine left out of an object in which it wrote these."""
    for shape in SHAPES:
        if shape.__required_keys__ == written - shape.__optional_keys__:
            return shape.__optional_keys__ - written - UNCHECKED
    return set()
