"""What a stored table scores against itself, and what the best possible rival scores against it.

A score is the mean of +1 for a round won and -1 for a round lost.
"""

import ctypes

from games.bots.master.solved import Table
from training.duels.graph import Graph, walks

# Self-play is followed no further once a run of bids is less likely than this.
NEGLIGIBLE = 1e-8


class Measures:
    """It reads the table as `master` does, so it measures the very strategy that is played."""

    def __init__(self, table: Table) -> None:
        own = sorted((name for name in table.own_nodes() if len(name) > 1), key=len)
        self.graph = graph = Graph(table.ladder, len(own))
        for history in own:
            graph.add(history)
        # In the order in which they are stored, so that each block is unpacked once.
        for name in sorted(graph.names, key=lambda name: name[-1:]):
            chances, number = table.chances(name), graph.numbers[name]
            graph.rows_of(graph.weights, number)[:] = chances
            graph.edges_of(number)["used"] = chances.any(1)

    def openers_score(self) -> float:
        self.graph.round.cut = NEGLIGIBLE
        return float(walks().self_play(ctypes.byref(self.graph.round)))

    def best_response(self, *, seat: int, cut: float) -> tuple[float, float]:
        """Return the least and the most that a rival in this seat can score.

        The rival remembers every bid and tries every move, until the table's own bids are less
        likely than `cut`. There the least has it call, and the most has it win. With 0 both are
        the exact figure.
        """
        self.graph.round.cut, bounds = cut, (ctypes.c_float * 2)()
        walks().best_response(ctypes.byref(self.graph.round), seat, bounds)
        return bounds[0], bounds[1]
