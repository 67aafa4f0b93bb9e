"""The counters on each seat that a player's profile adds up."""

from collections.abc import Sequence

from games.engine.events import Outcome
from games.models import Seat


def count_call(seats: Sequence[Seat], outcome: Outcome) -> None:
    """Count a call and the bid that it doubted. Moves that the stand-in made count for nobody."""
    bid, caller, count = outcome["bid"], outcome["by"], outcome["count"]
    if outcome["ended_by"] != "call" or not bid or caller is None or count is None:
        return
    bluff = count < bid["quantity"]
    if not outcome["auto"]:
        seats[caller].calls += 1
        seats[caller].calls_right += bluff
    if not bid["auto"]:
        seats[bid["seat"]].bids_called += 1
        seats[bid["seat"]].bluffs += bluff
