"""What an evening is worth in a season, and the order of the season table. Pure functions."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import neg
from typing import NamedTuple, TypeVar

Who = TypeVar("Who")

# Scores are whole hundredths of a point, so those that are shown add up to the total shown.
POINT = 100
FULL_MARKS = 100 * POINT


class Results(NamedTuple):
    """One player's season: their scores, best first, and the number of the evening of each."""

    scores: list[int]
    evenings: list[int]

    def including(self, evening: int, score: int) -> "Results":
        """Add an evening's score, unless it is here already. It follows any that equal it."""
        if evening in self.evenings:
            return self
        at = bisect_right(self.scores, -score, key=neg)
        return Results(
            [*self.scores[:at], score, *self.scores[at:]],
            [*self.evenings[:at], evening, *self.evenings[at:]],
        )


def as_points(score: int) -> float:
    return score / POINT


def evening_scores(merit: Mapping[Who, tuple[int, ...]]) -> dict[Who, int]:
    """Score all who played an evening, given how well each did. Those level share their places.

    Place p of n gets (n + 1 - p) / (n + 1) of full marks. That is the share of a very large field
    that such a player would expect to beat, so every evening's mean is the same, a win counts for
    more the more there were to beat, and coming last is better than staying at home.
    """
    scores: dict[Who, int] = {}
    for _, group in groupby(sorted(merit, key=merit.__getitem__), merit.__getitem__):
        level = list(group)
        from_the_bottom = len(scores) + (len(level) + 1) / 2
        scores |= dict.fromkeys(level, round(FULL_MARKS * from_the_bottom / (len(merit) + 1)))
    return scores


def in_order(
    scores: Iterable[tuple[str, list[int]]], best: int | None
) -> list[tuple[int, str, int]]:
    """Return each player's rank, id and total, given their scores from the best down.

    A tie goes to the better best evening, then the better second best, and so on through those
    that were dropped. Players who are level all the way share a rank.
    """
    rows = sorted(((sum(own[:best]), own, player) for player, own in scores), reverse=True)
    ranked: list[tuple[int, str, int]] = []
    rank, above = 0, None
    for position, (total, own, player) in enumerate(rows, 1):
        if own != above:
            rank, above = position, own
        ranked.append((rank, player, total))
    return ranked
