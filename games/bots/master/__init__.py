"""The strongest player: solved tables in the smallest endgames, and a trained network elsewhere."""

from random import Random

from games.bots import hard
from games.bots.master import endgames
from games.bots.master.coverage import covers, networks_can_play
from games.engine.commands import Move, Pass
from games.engine.views import TurnView


def policy(view: TurnView) -> dict[Move, float]:
    """Return the chance of each move that `master` might make on its turn."""
    # Here, so that a process which seats no master never loads numpy.
    from games.bots.master import general

    if not networks_can_play(view):
        return hard.policy(view)
    if view.legal.can_pass and (reasoned := hard.policy(view)).get(Pass(), 0) > 0.5:
        return reasoned
    return (covers(view) and endgames.policy(view)) or general.policy(view)


def choose(view: TurnView, rng: Random) -> Move:
    chances = policy(view)
    return rng.choices(list(chances), list(chances.values()))[0]
