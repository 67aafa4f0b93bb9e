"""The counters on each seat that a player's profile adds up."""

from collections.abc import Sequence

from games.engine.events import Outcome
from games.models import Seat


def count_call(seats: Sequence[Seat], outcome: Outcome) -> None:
    """Count a call and the bid or pass that it doubted. The stand-in's moves count for nobody."""
    bid, caller, count = outcome["bid"], outcome["by"], outcome["count"]
    if outcome["ended_by"] != "call" or not bid or caller is None or count is None:
        return
    if doubted := outcome.get("doubted_pass"):
        claimant, bluff, own = doubted["seat"], not doubted["held"], True
    else:
        claimant, bluff, own = bid["seat"], count < bid["quantity"], not bid["auto"]
    if not outcome["auto"]:
        seats[caller].calls += 1
        seats[caller].calls_right += bluff
    if own:
        seats[claimant].bids_called += 1
        seats[claimant].bluffs += bluff
