"""Which habits are named, and when none is."""

from uuid import UUID

import pytest

from benchmarks.habits import KNOWN, reviewed
from coach.habits import GAMES_NEEDED, costliest
from games.engine.rules import Rules


def moved(manner, loss=0.0, **master):
    grade = "mistake" if loss else "best"
    return {"round": 1, "manner": manner, "loss": loss, "grade": grade, "master_manners": master}


FINE = [moved("plain", plain=1), moved("bluff", bluff=1), moved("call", call=1)]
RASH = moved("call", 0.2, plain=1)


def named(*games):
    found = costliest({UUID(int=n): dict(enumerate(moves)) for n, moves in enumerate(games)})
    return [each["habit"] for each in found]


@pytest.mark.parametrize("name", KNOWN)
def test_a_strategy_is_told_its_known_habit_and_master_none(name):
    # Short games are quick to judge, but show only a habit that is dear.
    rules = Rules(dice=5 if name in ("doubter", "bluffer") else 2)
    games = reviewed(name, rules, range(50 if name == "bluffer" else 10))
    found = [each["habit"] for each in costliest(games)]
    assert KNOWN[name] in found if KNOWN[name] else found == []


def test_nothing_is_claimed_from_too_few_games():
    assert named(*[[RASH]] * (GAMES_NEEDED - 1)) == []
    assert named(*[[RASH]] * GAMES_NEEDED) == ["calls_too_soon"]


def test_a_bad_day_is_no_habit():
    assert named(*[[RASH] * 9] * 2, *[FINE] * 8) == []
    assert named(*[[RASH] * 9] * 3, *[FINE] * 7) == ["calls_too_soon"]
    assert named(*[[RASH] * 9] * 3, *[FINE] * 37) == []


def test_nobody_is_told_both_that_they_call_too_soon_and_too_late():
    late = moved("plain", 0.2, call=1)
    assert named(*[[RASH, late]] * 10) == []
    assert named(*[[RASH, late, late]] * 10) == ["calls_too_late"]


def test_only_the_two_costliest_are_named():
    faults = [RASH, moved("exact", 0.3, plain=1), moved("stretch", 0.1, plain=1)]
    assert named(*[faults] * 10) == ["exact_too_often", "calls_too_soon"]
