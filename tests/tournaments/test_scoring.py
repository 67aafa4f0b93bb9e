"""What places are worth, and the order of the standings."""

import random
from itertools import combinations

import pytest

from tournaments import scoring
from tournaments.scoring import POINT, Record


def points(places, absent=()):
    scores = scoring.table_scores(dict(enumerate(places)), absent)
    return [score / POINT for score in scores.values()]


@pytest.mark.parametrize("seats", range(2, 11))
def test_place_p_of_n_scores_its_share(seats):
    places = range(1, seats + 1)
    assert points(places) == [(seats - place) / (seats - 1) for place in places]


def test_shared_places_split_their_points():
    assert points([1, 2, 2, 4]) == [1, 0.5, 0.5, 0]
    assert points([2, 1, 2, 2]) == [1 / 3, 1, 1 / 3, 1 / 3]


def test_the_absent_score_nothing_and_come_behind_everyone_who_played():
    assert points([1, 2, 3, 4], absent={1}) == [1, 0, 2 / 3, 1 / 3]


def test_those_left_at_a_cancelled_table_share_its_top_places():
    assert points([None, None], absent={0}) == [0, 1]
    assert points([None, None, 3]) == [0.75, 0.75, 0]


def test_ties_go_by_opponents_then_wins_then_lot():
    def record(number, score, wins=0, lot=0, opponents=()):
        return Record(number, score, wins, lot, opponents, 1, 0, False)

    field = [
        record(0, 5, lot=2, opponents=[5]),
        record(1, 5, lot=1, opponents=[5]),
        record(2, 5, wins=1, lot=3, opponents=[5]),
        record(3, 5, lot=4, opponents=[4, 5]),
        record(4, 9),
        record(5, 1),
    ]
    assert [r.number for r, _ in scoring.in_order(field, knockout=False)] == [4, 3, 2, 1, 0, 5]


def level_field(lots, beaten):
    return [
        Record(number, 5, 0, lot, (), 1, 0, False, finished_ahead_of=beaten[number])
        for number, lot in enumerate(lots)
    ]


@pytest.mark.parametrize("knockout", [False, True])
def test_the_lot_never_puts_anyone_above_a_level_player_who_finished_ahead_of_them(knockout):
    for seed in range(200):
        dice = random.Random(seed)
        meetings = [pair for pair in combinations(range(7), 2) if dice.random() < 0.3]
        beaten = [[loser for winner, loser in meetings if winner == n] for n in range(7)]
        field = level_field(dice.sample(range(7), 7), beaten)
        order = [record.number for record, _ in scoring.in_order(field, knockout=knockout)]
        assert all(order.index(winner) < order.index(loser) for winner, loser in meetings)


def test_the_lot_breaks_a_circle_of_wins():
    field = level_field([2, 0, 1], [[1], [2], [0]])
    assert [record.number for record, _ in scoring.in_order(field, knockout=False)] == [1, 2, 0]


def test_a_knockout_always_shrinks_to_one_table():
    for table_size in range(2, 11):
        for advance in range(1, table_size):
            for players in (*range(2, 60), 1000):
                assert 1 <= scoring.knockout_rounds(players, table_size, advance) < 70
    assert scoring.knockout_rounds(16, 4, 1) == 2
    assert scoring.knockout_rounds(16, 4, 2) == 3
