"""Measures every shipped endgame table: its exploitability, and the time of a look-up.

Run it with `python -m benchmarks.endgames`, or name the tables wanted. It needs no server.
"""

import sys
from collections.abc import Callable
from random import Random
from statistics import quantiles
from time import process_time

from games.arena.best_response import exploitability
from games.bots.master.endgames import policy, values
from games.bots.master.endgames_tree import Endgame
from games.engine.commands import Move
from games.engine.rules import Rules
from games.engine.views import TurnView
from training.endgames import endgames

LIMIT = 0.02
TIMED = 50


def milliseconds(look_up: Callable[[TurnView], object], view: TurnView) -> float:
    began = process_time()
    look_up(view)
    return (process_time() - began) * 1000


def measure(endgame: Endgame) -> float:
    views: list[TurnView] = []
    times: list[float] = []

    def timed(view: TurnView) -> dict[Move, float]:
        began = process_time()
        chances = policy(view)
        times.append((process_time() - began) * 1000)
        if len(view.bids) < 2:
            views.append(view)
        assert chances
        return chances

    last_die = "face_lock" if endgame.lock else "none"
    rules = Rules(ones=endgame.ones, bid_order=endgame.bid_order, last_die=last_die)
    figure = exploitability(timed, rules=rules, dice=endgame.dice)
    # Values cost most early in a round, and most of all at its opening.
    early = [views[0], *Random(1).choices(views, k=TIMED)]
    print(
        f"{endgame.name:<32}{figure:>14.4f}{times[0]:>12.1f}{quantiles(times, n=100)[98]:>12.3f}"
        f"{max(milliseconds(values, view) for view in early):>12.1f}",
        flush=True,
    )
    return figure


if __name__ == "__main__":
    print(f"{'Table':<32}Exploitability  ms: to load  policy p99  values max")
    chosen = [each for each in endgames() if each.name in sys.argv[1:] or not sys.argv[1:]]
    worst = max(map(measure, chosen))
    print(f"Worst of {len(chosen)}: {worst:.4f}")
    sys.exit(worst > LIMIT)
