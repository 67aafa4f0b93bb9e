"""Schedules in which every two players meet exactly once, for fields too large to search."""

from collections.abc import Mapping, Sequence
from itertools import product

Schedule = list[list[tuple[int, ...]]]

# Players and table size, to the prime and the power of it that the number of players is.
GEOMETRIES = {
    (25, 5): (5, 2),
    (27, 3): (3, 3),
    (49, 7): (7, 2),
    (64, 8): (2, 6),
    (81, 9): (3, 4),
}
# One round for fifteen in threes. Players 0 to 6 move on a place each round, as do 7 to 13.
FIFTEEN = ((14, 0, 7), (1, 2, 4), (3, 8, 12), (6, 9, 10), (5, 11, 13))


def rounds_after_first(met: Mapping[int, Sequence[int]], table_size: int) -> Schedule:
    """Return the rest of an all-play-all schedule that fits these players' first round."""
    schedule = _schedule(len(met), table_size)
    if not schedule:
        return []
    first = sorted({tuple(sorted([p, *others[: table_size - 1]])) for p, others in met.items()})
    players = [player for table in first for player in table]
    if sorted(players) != sorted(met) or len(first) != len(schedule[0]):
        return []
    named = dict(zip((place for table in schedule[0] for place in table), players, strict=True))
    return [[tuple(named[place] for place in table) for table in each] for each in schedule[1:]]


def _schedule(players: int, table_size: int) -> Schedule:
    if (players, table_size) == (15, 3):
        return [
            [tuple(p if p == 14 else p // 7 * 7 + (p + turn) % 7 for p in t) for t in FIFTEEN]
            for turn in range(7)
        ]
    if (players, table_size) in GEOMETRIES:
        return _parallel_lines(*GEOMETRIES[players, table_size], table_size)
    return []


def _parallel_lines(prime: int, power: int, table_size: int) -> Schedule:
    """Build a schedule from a finite field: players are points, and a round is parallel lines."""
    zero, powers = (0,) * power, _powers_of_generator(prime, power)
    number = {point: index for index, point in enumerate([zero, *powers])}
    rounds = len(powers) // (table_size - 1)

    def line(start: tuple[int, ...], direction: int) -> tuple[int, ...]:
        steps = [zero, *powers[direction::rounds]]
        points = (tuple((a + b) % prime for a, b in zip(start, s, strict=True)) for s in steps)
        return tuple(sorted(number[point] for point in points))

    return [sorted({line(start, direction) for start in number}) for direction in range(rounds)]


def _powers_of_generator(prime: int, power: int) -> list[tuple[int, ...]]:
    """Return the powers of x under the first polynomial that makes them all non-zero points."""

    def powers_under(polynomial: tuple[int, ...]) -> list[tuple[int, ...]]:
        found = [(1,) + (0,) * (power - 1)]
        while len(found) < prime**power - 1:
            *lower, top = found[-1]
            terms = zip((0, *lower), polynomial, strict=True)
            found.append(tuple((term + top * factor) % prime for term, factor in terms))
        return found

    tried = (powers_under(each) for each in product(range(prime), repeat=power) if each[0])
    return next(powers for powers in tried if len(set(powers)) == len(powers))
