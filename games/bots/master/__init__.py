"""The strongest player: solved tables in the smallest endgames, and a trained network elsewhere."""

from random import Random

from games.bots.master import endgames
from games.engine.commands import Move
from games.engine.views import TurnView


def policy(view: TurnView) -> dict[Move, float]:
    """Return the chance of each move that `master` might make."""
    # Here, so that a process which seats no master never loads numpy.
    from games.bots.master import general

    return endgames.policy(view) or general.policy(view)


def choose(view: TurnView, rng: Random) -> Move:
    chances = policy(view)
    return rng.choices(list(chances), list(chances.values()))[0]
