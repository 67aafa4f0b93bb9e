"""The strongest player: solved tables for two players, and trained networks elsewhere."""

from dataclasses import replace
from random import Random

from games.bots import hard
from games.bots.master.coverage import is_boxed_duel, networks_can_play
from games.bots.options import best_direction
from games.engine.commands import Move, Pass, PlaceBid
from games.engine.views import TurnView


def policy(view: TurnView) -> dict[Move, float]:
    """Return the chance of each move that `master` might make on its turn."""
    # Here, so that a process which seats no master never loads numpy.
    from games.bots.master import boxed, duels, general

    if solved := duels.policy(view):
        return solved
    if is_boxed_duel(view):
        return boxed.policy(view)
    if not networks_can_play(view):
        return hard.policy(view)
    if view.legal.can_pass and (reasoned := hard.policy(view)).get(Pass(), 0) > 0.5:
        return reasoned
    chances = general.policy(view)
    if best_direction(view) == "down":
        bids = {move: chance for move, chance in chances.items() if isinstance(move, PlaceBid)}
        return {replace(bid, direction="down"): chance for bid, chance in bids.items()}
    return chances


def choose(view: TurnView, rng: Random) -> Move:
    chances = policy(view)
    return rng.choices(list(chances), list(chances.values()))[0]
