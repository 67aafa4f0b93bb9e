"""Nobody is timed out because the server was down."""

from datetime import datetime, timedelta

import pytest

from games.models import Heartbeat, Outage
from games.services import deadlines, outages
from tests.support.clients import Game, ok


def deadline_of(game):
    return datetime.fromisoformat(game.view()["turn"]["deadline"])


def stop(clock, *parts, **duration):
    """Let time pass with these parts down and the others alive."""
    clock.ahead += timedelta(**duration)
    Heartbeat.objects.exclude(name__in=parts).update(at=clock.now())


@pytest.fixture
def game(ann, bo, clock):
    outages.api_beat()
    deadlines.sweep()
    return Game(ann, bo, clock={"turn_seconds": 600})


@pytest.mark.parametrize("parts", [["api"], ["sweep"], ["api", "sweep"]])
def test_a_running_turn_gets_the_lost_time_back_once(game, clock, parts):
    before = deadline_of(game)
    clock.skip(seconds=100)
    stop(clock, *parts, seconds=1000)
    outages.api_beat()
    deadlines.sweep()
    (extended,) = game.events("deadline_extended")
    assert extended["data"]["reason"] == "outage"
    assert extended["data"]["seconds"] == pytest.approx(1000, abs=30)
    assert datetime.fromisoformat(extended["data"]["deadline"]) == deadline_of(game) > before
    clock.skip(seconds=450)
    assert not game.events("turn_missed")
    clock.skip(seconds=100)
    assert len(game.events("turn_missed")) == len(game.events("deadline_extended")) == 1


def test_a_turn_waits_while_the_api_is_still_down(game, clock):
    for _ in range(3):
        stop(clock, "api", seconds=500)
        assert deadlines.sweep() == 0
    outages.api_beat()
    deadlines.sweep()
    assert not game.events("turn_missed")
    assert deadline_of(game) - clock.now() > timedelta(seconds=570)


def test_credit_waits_until_the_turn_falls_due(game, clock):
    stop(clock, "api", "sweep", seconds=90)
    outages.api_beat()
    deadlines.sweep()
    assert not game.events("deadline_extended")
    clock.skip(seconds=520)
    assert game.events("deadline_extended") and not game.events("turn_missed")


def test_a_stop_of_under_a_minute_is_no_outage(game, clock):
    clock.skip(seconds=590)
    stop(clock, "api", "sweep", seconds=30)
    outages.api_beat()
    deadlines.sweep()
    assert game.events("turn_missed") and not Outage.objects.exists()


def test_a_turn_that_began_after_an_outage_gets_nothing(game, clock):
    stop(clock, "api", "sweep", seconds=300)
    outages.api_beat()
    deadlines.sweep()
    ok(game.bid(1, 2))
    clock.skip(seconds=601)
    assert game.events("turn_missed") and not game.events("deadline_extended")


def test_an_outage_during_credited_time_is_credited_too(game, clock):
    for _ in range(2):
        clock.skip(seconds=200)
        stop(clock, "api", "sweep", seconds=700)
        outages.api_beat()
        deadlines.sweep()
    assert (deadline_of(game) - clock.now()).total_seconds() == pytest.approx(200, abs=30)
