"""Vacations."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.clients import Game, ok, refused


@pytest.fixture(autouse=True)
def in_june(clock):
    """Away from New Year, when the allowance is renewed."""
    clock.ahead = datetime(clock.now().year + 1, 6, 1, tzinfo=UTC) - clock.now()


def hours_left(game, clock):
    left = datetime.fromisoformat(game.view()["turn"]["deadline"]) - clock.now()
    return round(left / timedelta(hours=1))


def test_a_vacation_stops_the_clock_where_it_was(game, clock):
    mover, other = game.mover, game.waiter
    clock.skip(hours=10)
    until = ok(mover.put("/me/vacation", {"days": 5}))["away_until"]
    view = game.view(other)
    assert view["turn"]["deadline"] is None
    assert view["seats"][view["turn"]["seat"]]["away_until"] == until
    clock.skip(days=4)
    assert game.view()["turn"]["deadline"] is None
    clock.skip(days=1, seconds=1)
    assert hours_left(game, clock) == 14
    assert [e["type"] for e in game.events()][-2:] == ["clock_paused", "deadline_extended"]
    assert [seat["away_until"] for seat in game.view()["seats"]] == [None, None]
    clock.skip(hours=15)
    assert game.events("turn_missed")


def test_a_turn_that_reaches_someone_away_starts_paused_and_they_may_still_move(game, clock):
    ok(game.waiter.put("/me/vacation", {"days": 2}))
    assert hours_left(game, clock) == 24
    assert ok(game.bid(1, 2))["turn"]["deadline"] is None
    ok(game.bid(2, 2))
    assert hours_left(game, clock) == 24


def test_coming_back_early_restarts_the_clock_and_refunds_the_rest(game, clock):
    mover = game.mover
    assert ok(mover.put("/me/vacation", {"days": 10}))["days_left"] == 4
    clock.skip(days=3)
    assert ok(mover.delete("/me/vacation"))["days_left"] == pytest.approx(11, abs=0.01)
    assert hours_left(game, clock) == 24


@pytest.mark.parametrize("setup", [{"clock": {"turn_seconds": 43199}}, {"allow_vacation": False}])
def test_quick_games_and_tables_that_disallow_it_run_on(ann, bo, clock, setup):
    game = Game(ann, bo, **setup)
    ok(game.mover.put("/me/vacation", {"days": 5}))
    assert [seat["away_until"] for seat in game.view()["seats"]] == [None, None]
    clock.skip(hours=25)
    assert game.events("turn_missed")


def test_the_allowance_is_spent_and_renewed_each_year(ann, clock):
    refused(ann.put("/me/vacation", {"days": 15}), 409, "quota_reached")
    ok(ann.put("/me/vacation", {"days": 3}))
    assert ok(ann.put("/me/vacation", {"days": 14}))["days_left"] == 0
    clock.skip(days=20)
    refused(ann.put("/me/vacation", {"days": 1}), 409, "quota_reached")
    clock.skip(days=220)
    assert ok(ann.get("/me/vacation")) == {"away_until": None, "days_left": 14, "days_a_year": 14}


def test_all_the_days_left_as_a_screen_rounds_them_are_granted_and_no_more(ann, clock):
    ok(ann.put("/me/vacation", {"days": 1}))
    clock.skip(minutes=20)
    left = ok(ann.delete("/me/vacation"))["days_left"]
    assert round(left, 1) == 14 > left
    granted = ok(ann.put("/me/vacation", {"days": 14}))
    assert granted["days_left"] == 0
    away = datetime.fromisoformat(granted["away_until"]) - clock.now()
    assert away / timedelta(days=1) == pytest.approx(left, abs=0.001)


def test_renewing_by_a_moment_never_outlasts_the_allowance(ann, clock):
    clock.stop()
    end = datetime.fromisoformat(ok(ann.put("/me/vacation", {"days": 14}))["away_until"])
    for moments in range(1, 6):
        later = end + timedelta(seconds=0.99 * moments)
        assert datetime.fromisoformat(
            ok(ann.put("/me/vacation", {"until": later.isoformat()}))["away_until"]
        ) <= end + timedelta(seconds=0.5)
    clock.skip(days=14, seconds=1)
    soon = clock.now() + timedelta(seconds=0.99)
    refused(ann.put("/me/vacation", {"until": soon.isoformat()}), 409, "quota_reached")


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"days": 0},
        {"until": "2001-01-01T00:00:00Z"},
        {"until": "soon"},
        {"days": 1, "until": "2999-01-01T00:00:00Z"},
        {"until": "9999-12-31T23:59:59-23:00"},
    ],
)
def test_a_vacation_needs_one_end_in_the_future(ann, body):
    refused(ann.put("/me/vacation", body), 400, "invalid_request")
    assert ok(ann.get("/me/vacation"))["days_left"] == 14
