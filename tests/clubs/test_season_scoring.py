"""Local times, an evening's scores and the table's order, with no database."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs import schedule
from clubs.season_scoring import Results, evening_scores, in_order


@pytest.mark.parametrize(
    ("local", "zone", "moment"),
    [
        ("2027-03-25T19:30", "Europe/Paris", "2027-03-25T18:30Z"),
        ("2027-04-01T19:30", "Europe/Paris", "2027-04-01T17:30Z"),
        ("2027-03-28T02:30", "Europe/Paris", "2027-03-28T03:30+02:00"),
        ("2027-10-31T02:30", "Europe/Paris", "2027-10-31T02:30+02:00"),
        ("2027-10-03T02:15", "Australia/Lord_Howe", "2027-10-03T02:45+11:00"),
    ],
)
def test_a_skipped_time_is_put_off_and_a_repeated_one_is_the_first(local, zone, moment):
    assert schedule.moment_of(datetime.fromisoformat(local), zone) == datetime.fromisoformat(moment)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=60))
def test_every_evening_has_a_mean_of_50_and_a_better_result_scores_more(points):
    scores = evening_scores({player: (own,) for player, own in enumerate(points)})
    assert sum(scores.values()) / len(points) == pytest.approx(5000, abs=0.5)
    assert 0 < min(scores.values()) <= max(scores.values()) < 10000
    for player, own in enumerate(points):
        assert (scores[player] > scores[0], scores[player] == scores[0]) == (
            own > points[0],
            own == points[0],
        )


@pytest.mark.parametrize(("people", "first"), [(2, 6667), (9, 9000), (24, 9600)])
def test_a_win_is_worth_more_the_more_there_were_to_beat(people, first):
    assert max(evening_scores({n: (n,) for n in range(people)}).values()) == first


def test_a_tie_goes_to_the_best_evening_then_the_next_and_then_is_shared():
    scores = {"a": [60, 40], "b": [70, 30], "c": [60, 40, 10], "d": [60, 40], "e": [99]}
    ranks = {player: rank for rank, player, _ in in_order(scores.items(), best=2)}
    assert ranks == {"b": 1, "c": 2, "a": 3, "d": 3, "e": 5}


def test_an_evening_is_counted_once_and_after_an_equal_one():
    results = Results([], []).including(1, 50).including(2, 70).including(3, 50).including(2, 70)
    assert results == ([70, 50, 50], [2, 1, 3])
