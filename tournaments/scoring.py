"""What a table's places are worth, and the order that results give. Pure functions."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tournaments.pairing import table_sizes

# Scores are whole numbers of these to a point. Every share at up to ten seats is then exact.
POINT = 5040


class Record(NamedTuple):
    """One entrant's tournament so far."""

    number: int
    score: int
    wins: int
    lot: int
    # One for each meeting.
    opponents: Sequence[int]
    last_round: int
    # Null while that round's table is playing.
    last_score: int | None
    # Knocked out, or gone for any reason.
    out: bool
    put_out: bool = False
    # One for each meeting in which this entrant scored more.
    finished_ahead_of: Sequence[int] = ()


def as_points(score: float) -> float:
    return round(score / POINT, 6)


def table_scores(places: Mapping[int, int | None], absent: Collection[int]) -> dict[int, int]:
    """Score a table. Place p of n gets (n - p) / (n - 1), and shared places split their points.

    The absent score nothing and come last. Those with no place, since their table was cancelled,
    share the places at the top.
    """
    seats = len(places)
    present = {player: place or 1 for player, place in places.items() if player not in absent}
    scores = dict.fromkeys(places, 0)
    for player, place in present.items():
        ahead = sum(other < place for other in present.values())
        sharing = sum(other == place for other in present.values())
        scores[player] = POINT * (2 * (seats - ahead) - sharing - 1) // (2 * (seats - 1))
    return scores


def places_by_score(scores: Sequence[int]) -> list[int | None]:
    """Return the places that a table's scores stand for. If nobody scored, nobody has one."""
    if not any(scores):
        return [None] * len(scores)
    return [
        1 + sum(other > score for other in scores) if score else len(scores) for score in scores
    ]


def opponents_scores(records: Collection[Record]) -> dict[int, float]:
    """Return the mean score of each entrant's opponents."""
    score = {record.number: record.score for record in records}
    return {
        record.number: sum([score[other] for other in record.opponents]) / len(record.opponents)
        if record.opponents
        else 0
        for record in records
    }


def in_order(records: Collection[Record], *, knockout: bool) -> list[tuple[Record, float]]:
    """Sort the entrants best first, and give each with their opponents' mean score."""
    strength = opponents_scores(records)

    def key(record: Record) -> tuple[float, ...]:
        results = (-record.score, -strength[record.number], -record.wins)
        # It does not read the round of those still in, so that dealing a table moves nobody.
        if knockout and record.out:
            return (record.put_out, True, -record.last_round, -(record.last_score or 0), *results)
        return (record.put_out, False, 0, 0, *results)

    by_lot = sorted(records, key=lambda record: (key(record), record.lot, record.number))
    return [
        (record, strength[record.number])
        for _, level in groupby(by_lot, key)
        for record in _by_meetings(list(level))
    ]


def _by_meetings(level: list[Record]) -> Iterator[Record]:
    """Order tied entrants by their games against each other, and then by the order given.

    Each comes after those who finished ahead of them more often than behind. Where that goes round
    in a circle, whoever has the best balance against the rest comes next.
    """
    waiting = {record.number: record for record in level}
    ahead = Counter(
        (record.number, other)
        for record in level
        for other in record.finished_ahead_of
        if other in waiting
    )
    beaten_by: dict[int, set[int]] = {number: set() for number in waiting}
    beat: dict[int, set[int]] = {number: set() for number in waiting}
    for (winner, loser), times in ahead.items():
        if times > ahead[loser, winner]:
            beaten_by[loser].add(winner)
            beat[winner].add(loser)
    while waiting:
        first = next((number for number in waiting if not beaten_by[number]), None)
        if first is None:
            first = max(waiting, key=lambda number: len(beat[number]) - len(beaten_by[number]))
        for loser in beat[first]:
            beaten_by[loser].remove(first)
        for winner in beaten_by[first]:
            beat[winner].remove(first)
        yield waiting.pop(first)


def number_advancing(seated: int, advance: int) -> int:
    """Return how many advance from a knockout table. It is never all, so the field shrinks."""
    return max(1, min(advance, seated - 1))


def knockout_rounds(players: int, table_size: int, advance: int) -> int:
    """Return how many rounds a knockout still needs, counting the final at one table."""
    sizes = table_sizes(max(players, 2), table_size)
    if len(sizes) == 1:
        return 1
    return 1 + knockout_rounds(
        sum(number_advancing(size, advance) for size in sizes), table_size, advance
    )
