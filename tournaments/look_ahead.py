"""Chooses a seating that leaves later rounds a way to avoid repeat meetings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from tournaments.exact_draw import Seating, Table

# For each player, those whom they may yet meet without a repeat.
Strangers = list[frozenset[int]]

# Searches are bounded by work and not by time, so that a seed always gives the same draw.
STEPS_FOR_PLAN, STEPS_FOR_CHOICE, STEPS_FOR_EACH = 40_000, 40_000, 8_000
# A search that has gone wrong early does better to start afresh than to back out.
STEPS_FOR_FIRST_TRY = 300


def choose(
    seatings: Iterable[Seating],
    strangers: Strangers,
    *,
    sizes: Sequence[int],
    rounds: int,
    cost_of: Callable[[Table], int],
    lots: Random,
) -> Seating | None:
    """Return the first seating that allows as many rounds with no repeat as can be found.

    None if not even this round can do without one.
    """
    plan = Search(sizes, lots, STEPS_FOR_PLAN).longest_plan(strangers, rounds)
    if not plan:
        return None
    steps = STEPS_FOR_CHOICE
    for seating in seatings:
        if steps <= 0 or not all_strangers(seating, strangers):
            break
        search = Search(sizes, lots, STEPS_FOR_EACH)
        if len(search.longest_plan(_after(seating, strangers), len(plan) - 1)) == len(plan) - 1:
            return seating
        steps -= STEPS_FOR_EACH - search.steps + len(strangers)
    return min(plan, key=lambda seating: sum(map(cost_of, seating)))


def all_strangers(seating: Seating, strangers: Strangers) -> bool:
    return all(b in strangers[a] for table in seating for a, b in combinations(table, 2))


def _after(seating: Seating, strangers: Strangers) -> Strangers:
    table_of = {player: table for table in seating for player in table}
    return [others.difference(table_of[player]) for player, others in enumerate(strangers)]


class Search:
    """Looks for rounds in which no two players meet twice."""

    def __init__(self, sizes: Sequence[int], lots: Random, steps: int) -> None:
        self._sizes, self._lots, self.steps = tuple(sizes), lots, steps
        self._give_up_at = 0
        self._longest: list[Seating] = []

    def longest_plan(self, strangers: Strangers, rounds: int) -> list[Seating]:
        rounds = min(rounds, self._most_rounds(strangers))
        allowance = STEPS_FOR_FIRST_TRY + 2 * rounds * len(strangers)
        while self.steps > 0:
            self._give_up_at = max(0, self.steps - allowance)
            if self._extend([], strangers, rounds) or self.steps > self._give_up_at:
                # It has found a whole plan, or has tried every way.
                break
            allowance += allowance // 8
        return self._longest

    def _most_rounds(self, strangers: Strangers) -> int:
        """Return an upper bound on the rounds in which only strangers meet."""
        meetings = sum(size * (size - 1) for size in self._sizes)
        counts = [len(others) for others in strangers]
        return min(sum(counts) // meetings, min(counts) // (min(self._sizes) - 1))

    def _extend(self, plan: list[Seating], strangers: Strangers, rounds: int) -> bool:
        if len(plan) > len(self._longest):
            self._longest = plan
        if len(plan) == rounds:
            return True
        could_be_longer = len(plan) + self._most_rounds(strangers) > len(self._longest)
        return could_be_longer and any(
            self._extend([*plan, seating], _after(seating, strangers), rounds)
            for seating in self._seatings(frozenset(range(len(strangers))), self._sizes, strangers)
        )

    def _seatings(
        self, unseated: frozenset[int], sizes: tuple[int, ...], strangers: Strangers
    ) -> Iterator[Seating]:
        if not sizes:
            yield ()
            return
        # Whoever has the fewest choices goes first, so that a dead end shows early.
        player = min(sorted(unseated), key=lambda each: len(strangers[each] & unseated))
        for size in self._lots.sample(sorted(set(sizes)), len(set(sizes))):
            index = sizes.index(size)
            later = sizes[:index] + sizes[index + 1 :]
            for table in self._tables((player,), strangers[player] & unseated, size, strangers):
                for rest in self._seatings(unseated.difference(table), later, strangers):
                    yield (table, *rest)

    def _tables(
        self, seated: Table, choices: frozenset[int], size: int, strangers: Strangers
    ) -> Iterator[Table]:
        if len(seated) == size:
            yield seated
            return
        order = sorted(choices, key=lambda _: self._lots.random())
        for index, player in enumerate(order):
            if self.steps <= self._give_up_at:
                return
            self.steps -= 1
            others = strangers[player].intersection(order[index + 1 :])
            if len(seated) + 1 + len(others) >= size:
                yield from self._tables((*seated, player), others, size, strangers)
