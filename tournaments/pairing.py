"""Who sits with whom in a round: a pure function of the scores, past tables and a seed."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

# One pair with a block between them outweighs every repeat meeting that a draw could have.
BLOCK = 1_000_000
# Bounds the search by work and not by time, so that a seed always gives the same draw.
MOST_TRIALS, TRIALS_PER_PLAYER = 150_000, 1_500
# How readily the search accepts one more repeat on its way to fewer.
WARMTH = 0.2


def table_sizes(players: int, table_size: int) -> list[int]:
    """The fewest tables, as even as can be. Rather than leave one alone, a table takes one more."""
    tables = min(math.ceil(players / table_size), players // 2)
    return [(players + tables - 1 - table) // tables for table in range(tables)]


def pair(
    scores: Mapping[int, int],
    *,
    table_size: int,
    met: Mapping[int, Sequence[int]],
    apart: Iterable[Collection[int]],
    seed: str,
    rounds_left: int = 1,
) -> list[list[int]]:
    """Tables, from the highest score down, for players known by number.

    First the fewest pairs who are to be kept `apart`, then the fewest repeats of meetings in `met`,
    then the most alike scores. Equal scores go by lot.
    """
    lots = Random(seed)
    order = lots.sample(sorted(scores), len(scores))
    order.sort(key=lambda player: -scores[player])
    position = {player: index for index, player in enumerate(order)}
    # A third meeting costs more than a second.
    costs = [Counter(position[o] for o in met.get(player, ()) if o in position) for player in order]
    for one, other in (map(position.get, players) for players in apart):
        if one is not None and other is not None:
            costs[one][other] = costs[other][one] = BLOCK
    draw = Draw(table_sizes(len(order), table_size), costs, [scores[player] for player in order])
    if draw.clashes and len(draw.tables) > 1:
        draw.remove_clashes(lots)
        draw.gather_like_scores()
    return [[order[index] for index in table] for table in draw.best_first()]


class Draw:
    """A seating that is improved by swaps. A player is their position in the order of scores."""

    def __init__(self, sizes: list[int], costs: list[Counter[int]], scores: list[int]) -> None:
        self._costs, self._scores = [dict(cost) for cost in costs], scores
        players = iter(range(len(scores)))
        self._seat([[next(players) for _ in range(size)] for size in sizes])

    def _seat(self, tables: list[list[int]]) -> None:
        self.tables = tables
        self._table_of = {player: table for table in tables for player in table}
        self.clashes = sum(self._cost(p, table) for p, table in self._table_of.items()) // 2

    def remove_clashes(self, lots: Random) -> None:
        """Swap a clashing player with a near one if that helps, and with one further off if not."""
        count = len(self._scores)
        trials = min(MOST_TRIALS, TRIALS_PER_PLAYER * count)
        fewest, best = self.clashes, [table[:] for table in self.tables]
        reach = 2 * len(self.tables[0])
        while self.clashes and trials > 0:
            clashing = [p for p, table in self._table_of.items() if self._cost(p, table)]
            for player in lots.sample(clashing, len(clashing)):
                near = range(max(0, player - reach), min(count, player + reach + 1))
                others = lots.sample(near, min(len(near), 12))
                trials -= len(others)
                if not self._cost(player, self._table_of[player]):
                    continue
                change, other = min(
                    ((self._change(player, other), other) for other in others),
                    key=lambda option: option[0] + WARMTH * math.log(lots.expovariate(1) or 1),
                )
                if change < BLOCK / 2 and (change <= 0 or lots.random() < WARMTH**change):
                    self._swap(player, other, int(change))
                    if self.clashes < fewest and count <= 64:
                        fewest, best = self.clashes, [table[:] for table in self.tables]
            if self.clashes < fewest:
                fewest, best = self.clashes, [table[:] for table in self.tables]
            reach += max(1, reach // 4) if reach < count else 0
        self._seat(best)

    def gather_like_scores(self) -> None:
        """Make each swap between near tables that narrows their scores and adds no clash."""
        scores, trials, improved = self._scores, MOST_TRIALS, True
        while improved and trials > 0:
            improved, tables = False, self.best_first()
            for index, upper in enumerate(tables):
                for lower in tables[index + 1 : index + 6]:
                    for one, other in ((a, b) for a in upper[:] for b in lower[:]):
                        settled = scores[other] <= scores[one]
                        if settled or one not in upper or other not in lower:
                            continue
                        trials -= 1
                        change = self._change(one, other)
                        if change < 0 or (change == 0 and self._narrows(one, other)):
                            self._swap(one, other, int(change))
                            improved = True

    def best_first(self) -> list[list[int]]:
        return sorted(self.tables, key=lambda table: (-self._total(table) / len(table), min(table)))

    def _total(self, table: list[int]) -> int:
        return sum(self._scores[player] for player in table)

    def _narrows(self, one: int, other: int) -> bool:
        """Whether the swap lowers the variance of scores within the two tables."""
        mine, theirs = self._table_of[one], self._table_of[other]
        gap = self._scores[other] - self._scores[one]
        gained = gap * (2 * self._total(mine) + gap) * len(theirs)
        return gained > gap * (2 * self._total(theirs) - gap) * len(mine)

    def _cost(self, player: int, table: list[int]) -> int:
        costs = self._costs[player]
        return sum([costs[other] for other in table if other in costs])

    def _change(self, one: int, other: int) -> float:
        """What swapping these two adds to the clashes."""
        mine, theirs = self._table_of[one], self._table_of[other]
        if mine is theirs:
            return math.inf
        after = self._cost(one, theirs) + self._cost(other, mine)
        before = self._cost(one, mine) + self._cost(other, theirs)
        return after - 2 * self._costs[one].get(other, 0) - before

    def _swap(self, one: int, other: int, change: int) -> None:
        mine, theirs = self._table_of[one], self._table_of[other]
        mine[mine.index(one)], theirs[theirs.index(other)] = other, one
        self._table_of[one], self._table_of[other] = theirs, mine
        self.clashes += change
