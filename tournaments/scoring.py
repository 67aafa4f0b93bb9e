"""What a table's places are worth, and the order that results give. Pure functions."""

from collections.abc import Collection, Mapping, Sequence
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
    out: bool


def as_points(score: float) -> float:
    return round(score / POINT, 6)


def table_scores(places: Mapping[int, int | None], absent: Collection[int]) -> dict[int, int]:
    """Place p of n scores (n - p) / (n - 1), and shared places split theirs.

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


def opponents_scores(records: Collection[Record]) -> dict[int, float]:
    """The mean score of each entrant's opponents."""
    score = {record.number: record.score for record in records}
    return {
        record.number: sum([score[other] for other in record.opponents]) / len(record.opponents)
        if record.opponents
        else 0
        for record in records
    }


def in_order(records: Collection[Record], *, knockout: bool) -> list[tuple[Record, float]]:
    """Best first, each with their opponents' mean score."""
    strength = opponents_scores(records)

    def key(record: Record) -> tuple[float, ...]:
        ties = (-record.score, -strength[record.number], -record.wins, record.lot, record.number)
        if not knockout:
            return ties
        last = POINT / 2 if record.last_score is None else record.last_score
        return (-record.last_round, record.out, -last, *ties)

    return [(record, strength[record.number]) for record in sorted(records, key=key)]


def going_on(seated: int, advance: int) -> int:
    """How many leave a knockout table for the next round. Never all, so the field shrinks."""
    return max(1, min(advance, seated - 1))


def knockout_rounds(players: int, table_size: int, advance: int) -> int:
    """How many more rounds it takes, the last of them at one table."""
    sizes = table_sizes(max(players, 2), table_size)
    if len(sizes) == 1:
        return 1
    return 1 + knockout_rounds(sum(going_on(size, advance) for size in sizes), table_size, advance)
