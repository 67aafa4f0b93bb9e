"""Who sits with whom in a round: a pure function of the scores, past tables and a seed."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from random import Random
from typing import TypeVar

from tournaments import all_play_all, exact_draw, look_ahead
from tournaments.exact_draw import Seating, Table

# One pair with a block between them outweighs every repeat meeting that a draw could have.
BLOCK = 1_000_000
# One repeat likewise outweighs any difference in scores.
CLASH = 10**20
# Every size of table divides this, so that costs are whole numbers.
EVERY_SIZE = math.lcm(*range(1, 11))
MOST_TO_LOOK_AHEAD = 40
# Bounds the search by work and not by time, so that a seed always gives the same draw.
MOST_TRIALS, TRIALS_PER_PLAYER = 150_000, 1_500
# How readily the search accepts one more repeat on its way to fewer.
WARMTH = 0.2

Seated = TypeVar("Seated", bound=Sequence[int])


def table_sizes(players: int, table_size: int) -> list[int]:
    """Return the sizes of the fewest, most even tables. One may be larger, so none sits alone."""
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
    """Seat the players, who are given by number, and return the tables from the top score down.

    First the fewest pairs who are to be kept `apart`, then the fewest repeats of meetings in `met`,
    then the most alike scores. Equal scores go by lot. Of the `rounds_left`, which include this
    one, as many as can be found are kept free of repeats, even at some cost to the scores.
    """
    lots = Random(seed)
    order = lots.sample(sorted(scores), len(scores))
    order.sort(key=lambda player: -scores[player])
    position = {player: index for index, player in enumerate(order)}
    # A third meeting costs more than a second.
    costs = [Counter(position[o] for o in met.get(player, ()) if o in position) for player in order]
    for one, other in (map(position.get, players) for players in apart):
        if one is not None and other is not None:
            costs[one][other] = costs[other][one] = BLOCK + costs[one][other] % BLOCK
    field = Field(table_sizes(len(order), table_size), costs, [scores[player] for player in order])
    if len(field.sizes) <= 1:
        return [order] if field.sizes else []
    schedule = all_play_all.rounds_after_first({p: met.get(p, ()) for p in order}, table_size)
    planned = [tuple(tuple(position[p] for p in table) for table in each) for each in schedule]
    seating = field.next_of_schedule(planned, rounds_left) or field.best(rounds_left, lots)
    return [[order[index] for index in table] for table in _best_first(seating, field.scores)]


def _best_first(tables: Iterable[Seated], scores: Sequence[int]) -> list[Seated]:
    return sorted(tables, key=lambda t: (-sum(scores[player] for player in t) / len(t), min(t)))


@dataclass(frozen=True)
class Field:
    """The players of a round. Each is their position in the order of scores."""

    sizes: list[int]
    costs: list[Counter[int]]
    scores: list[int]

    def cost_of(self, table: Table) -> int:
        """Return a table's cost: mainly its clashes, and then how much its scores vary."""
        clashes = sum([self.costs[one].get(other, 0) for one, other in combinations(table, 2)])
        scores = [self.scores[player] for player in table]
        spread = len(table) * sum([score * score for score in scores]) - sum(scores) ** 2
        return clashes * CLASH + spread * (EVERY_SIZE // len(table))

    def strangers(self) -> look_ahead.Strangers:
        """Return whom each player has met least, so that when all have met, all can meet again."""
        players = range(len(self.scores))
        fewest = min(BLOCK - 1, *(self.costs[a][b] for a, b in combinations(players, 2)))
        return [
            frozenset(b for b in players if b != a and self.costs[a][b] == fewest) for a in players
        ]

    def next_of_schedule(self, schedule: list[Seating], rounds_left: int) -> Seating | None:
        """Return the unplayed round with the closest scores, if all can still meet all."""
        if not schedule:
            return None
        strangers = self.strangers()
        unplayed = [each for each in schedule if look_ahead.all_strangers(each, strangers)]
        covered = all(len(others) == len(unplayed) * (self.sizes[0] - 1) for others in strangers)
        if not (covered and 0 < len(unplayed) <= rounds_left):
            return None
        return min(unplayed, key=lambda seating: sum(map(self.cost_of, seating)))

    def best(self, rounds_left: int, lots: Random) -> Seating:
        small = exact_draw.is_small(self.sizes)
        seatings = (
            exact_draw.cheapest_first(self.sizes, self.cost_of)
            if small
            else iter([self._by_swaps(lots)])
        )
        best = next(seatings)
        # In twos, anyone who has yet to meet half the field can always be given a stranger.
        known = rounds_left + max(map(len, self.costs))
        crowded = self.sizes[0] == 2 and len(self.scores) <= min(2 * known, MOST_TO_LOOK_AHEAD)
        looks_ahead = rounds_left > 1 if small else crowded
        if not looks_ahead:
            return best
        chosen = look_ahead.choose(
            chain([best], seatings),
            self.strangers(),
            sizes=self.sizes,
            rounds=rounds_left,
            cost_of=self.cost_of,
            lots=lots,
        )
        return chosen or best

    def _by_swaps(self, lots: Random) -> Seating:
        draw = Draw(self.sizes, self.costs, self.scores)
        if draw.clashes:
            draw.remove_clashes(lots)
            draw.gather_like_scores()
        return tuple(map(tuple, draw.tables))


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
            self._move_to_smaller_tables()
            if self.clashes < fewest:
                fewest, best = self.clashes, [table[:] for table in self.tables]
            reach += max(1, reach // 4) if reach < count else 0
        self._seat(best)

    def _move_to_smaller_tables(self) -> None:
        """Move blocked players to smaller tables, which swaps alone can never do."""
        largest = max(map(len, self.tables))
        smaller = [table for table in self.tables if len(table) < largest]
        for player in range(len(self._scores)):
            mine = self._table_of[player]
            if len(mine) < largest or (cost := self._cost(player, mine)) < BLOCK:
                continue
            for index, theirs in enumerate(smaller):
                if (change := self._cost(player, theirs) - cost) < 0:
                    mine.remove(player)
                    theirs.append(player)
                    self._table_of[player], smaller[index] = theirs, mine
                    self.clashes += change
                    break

    def gather_like_scores(self) -> None:
        """Make each swap between near tables that narrows their scores and adds no clash."""
        scores, trials, improved = self._scores, MOST_TRIALS, True
        while improved and trials > 0:
            improved, tables = False, _best_first(self.tables, scores)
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

    def _total(self, table: list[int]) -> int:
        return sum(self._scores[player] for player in table)

    def _narrows(self, one: int, other: int) -> bool:
        """Say whether the swap lowers the variance of scores within the two tables."""
        mine, theirs = self._table_of[one], self._table_of[other]
        gap = self._scores[other] - self._scores[one]
        gained = gap * (2 * self._total(mine) + gap) * len(theirs)
        return gained > gap * (2 * self._total(theirs) - gap) * len(mine)

    def _cost(self, player: int, table: list[int]) -> int:
        costs = self._costs[player]
        return sum([costs[other] for other in table if other in costs])

    def _change(self, one: int, other: int) -> float:
        """Return how much swapping these two players adds to the clashes."""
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
