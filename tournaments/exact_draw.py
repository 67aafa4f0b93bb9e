"""Every seating of a small field, from the best down."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations

# A player is their position in the order of scores.
Table = tuple[int, ...]
Seating = tuple[Table, ...]

# The work grows so steeply that a few more players would take seconds.
MOST_PLAYERS, MOST_PLAYERS_IN_TWOS = 14, 20


def is_small(sizes: Sequence[int]) -> bool:
    players = sum(sizes)
    in_twos = sizes[0] == 2 and players <= MOST_PLAYERS_IN_TWOS
    return players <= MOST_PLAYERS or in_twos or list(sizes) == [4] * 4


def cheapest_first(sizes: Sequence[int], cost_of: Callable[[Table], int]) -> Iterator[Seating]:
    """Yield every seating, cheapest first. A seating costs the sum of its tables' costs.

    The least that each set of unseated players can cost is worked out once. Part-made seatings are
    then taken up in the order of the least that they can come to.
    """
    cost_of = cache(cost_of)

    @cache
    def least(unseated: frozenset[int], left: tuple[int, ...]) -> int:
        if len(left) <= 1:
            return cost_of(tuple(sorted(unseated))) if left else 0
        options = _next_tables(unseated, left)
        return min(cost_of(table) + least(others, later) for table, others, later in options)

    start: Seating = ()
    queue = [(0, 0, start, 0, frozenset(range(sum(sizes))), tuple(sizes))]
    while queue:
        _, _, seating, cost, unseated, left = heapq.heappop(queue)
        if not left:
            yield seating
        for table, others, later in _next_tables(unseated, left):
            spent, longer = cost + cost_of(table), (*seating, table)
            bound = spent + least(others, later)
            heapq.heappush(queue, (bound, -len(longer), longer, spent, others, later))


def _next_tables(
    unseated: frozenset[int], sizes: tuple[int, ...]
) -> Iterator[tuple[Table, frozenset[int], tuple[int, ...]]]:
    """Yield each table for the first unseated player, with the players and sizes left over."""
    players = sorted(unseated)
    for size in set(sizes):
        index = sizes.index(size)
        later = sizes[:index] + sizes[index + 1 :]
        for others in combinations(players[1:], size - 1):
            table = (players[0], *others)
            yield table, unseated.difference(table), later
