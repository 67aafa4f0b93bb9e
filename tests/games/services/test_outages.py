"""Nobody is timed out because the server was down."""

import time
from datetime import datetime, timedelta

import pytest
from django.db import transaction

from games.engine.commands import PlaceBid, Play
from games.models import Heartbeat, Outage
from games.selectors import health
from games.services import deadlines, outages, refereeing
from games.services.changes import change
from players.models import Player
from tests.support.clients import Game, ok
from tests.support.races import at_once


def deadline_of(game):
    return datetime.fromisoformat(game.view()["turn"]["deadline"])


def stop(clock, *parts, **duration):
    """Let time pass with these parts down and the others alive."""
    clock.ahead += timedelta(**duration)
    Heartbeat.objects.exclude(name__in=parts).update(at=clock.now())


@pytest.fixture
def game(ann, bo, clock):
    # Two real seconds between heartbeats would be one more outage.
    clock.stop()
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


def test_a_sweep_that_stops_for_under_a_minute_is_no_outage(game, clock):
    clock.skip(seconds=590)
    stop(clock, "sweep", seconds=30)
    deadlines.sweep()
    assert game.events("turn_missed") and not Outage.objects.exists()


@pytest.mark.parametrize(("turn", "spent", "down"), [(15, 8, 10), (15, 14, 3), (2, 1, 3)])
def test_a_restart_is_given_back_however_short_the_clock(game, clock, turn, spent, down):
    quick = Game(*game.players, clock={"turn_seconds": turn})
    clock.skip(seconds=spent)
    for _ in range(down):
        stop(clock, "api", seconds=1)
        deadlines.sweep()
    outages.api_beat()
    deadlines.sweep()
    assert not quick.events("turn_missed")
    (extended,) = quick.events("deadline_extended")
    assert extended["data"]["seconds"] >= down
    clock.skip(seconds=turn + down)
    assert quick.events("turn_missed")


def test_the_new_deadline_of_a_short_turn_is_shown_at_once(game, clock):
    quick = Game(*game.players, clock={"turn_seconds": 60})
    before = deadline_of(quick)
    stop(clock, "api", seconds=10)
    outages.api_beat()
    deadlines.sweep()
    assert deadline_of(quick) >= before + timedelta(seconds=10)


def test_a_bot_does_not_wait_for_the_next_heartbeat(game, ann, clock):
    table = Game(ann)
    view = ok(ann.post(f"{table.path}/bots"))
    if view["turn"]["seat"] == 0:
        view = ok(table.bid(1, 2))
    Heartbeat.objects.update(at=clock.now() - timedelta(seconds=0.4))
    deadlines.sweep()
    assert table.view()["turn"]["number"] > view["turn"]["number"]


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


def run_for(clock, seconds):
    for _ in range(seconds):
        clock.ahead += timedelta(seconds=1)
        outages.api_beat()
        deadlines.sweep()


@pytest.mark.parametrize("days", [1, -1])
def test_a_clock_that_is_wrong_for_a_moment_does_no_lasting_harm(game, ann, bo, clock, days):
    waiting = Game(ann, clock={"turn_seconds": 60})
    run_for(clock, 5)
    clock.ahead += timedelta(days=days)
    run_for(clock, 3)
    clock.ahead -= timedelta(days=days)
    run_for(clock, 2)
    assert not Outage.objects.filter(ended_at__gt=clock.now()).exists()
    assert not game.events("turn_missed") and waiting.view()["status"] == "waiting"
    assert (deadline_of(game) - clock.now()).total_seconds() == pytest.approx(590, abs=15)
    later = Game(ann, bo, clock={"turn_seconds": 2})
    run_for(clock, 3)
    assert later.events("turn_missed") and not later.events("deadline_extended")


def test_a_waiting_table_outlasts_maintenance_and_outages(game, ann, bo, clock):
    waiting = Game(ann, max_seats=3, clock={"turn_seconds": 60})
    operator = Player.objects.create_superuser("the-operator")
    clock.skip(minutes=10)
    refereeing.pause_clocks(actor=operator, reason="Upgrade")
    clock.skip(hours=3)
    ok(waiting.join(bo))
    refereeing.resume_clocks(actor=operator, reason="Done")
    stop(clock, "api", "sweep", hours=1)
    outages.api_beat()
    clock.skip(minutes=19)
    assert waiting.view()["status"] == "waiting"
    clock.skip(minutes=2)
    assert waiting.view()["status"] == "cancelled"


def test_an_api_process_sweeps_only_once_the_workers_fall_silent(game, clock):
    stop(clock, "sweep", seconds=601)
    Heartbeat.objects.filter(name="sweep").update(at=clock.now() - timedelta(seconds=3))
    deadlines.sweep_if_workers_have_stopped()
    assert not game.events("turn_missed")
    for _ in range(3):
        stop(clock, "sweep", seconds=50)
        deadlines.sweep_if_workers_have_stopped()
    assert game.events("turn_missed") and health.seconds_since_sweep() > 150
    deadlines.sweep()
    assert not Outage.objects.exists()


def test_an_api_process_sweeps_if_no_worker_ever_starts(db, monkeypatch):
    monkeypatch.setattr(outages, "STARTED", time.monotonic())
    assert not outages.workers_have_stopped()
    monkeypatch.setattr(outages, "STARTED", time.monotonic() - 61)
    deadlines.sweep_if_workers_have_stopped()
    assert Heartbeat.objects.last_heard(Heartbeat.RELIEF)


def test_a_sweep_that_runs_but_resolves_nothing_is_not_healthy(game, clock, monkeypatch):
    monkeypatch.setattr(deadlines, "miss_turn", lambda table: 1 / 0)
    clock.skip(seconds=590)
    assert health.seconds_since_sweep() < 5
    clock.skip(seconds=40)
    assert health.seconds_since_sweep() >= 30


def test_a_move_that_froze_half_way_gives_the_next_player_a_whole_turn(game, clock):
    naps = [timedelta(seconds=300)]

    def act(table):
        table.apply(Play(table.game.turn_seat, PlaceBid(1, 2)))
        clock.ahead += naps.pop() if naps else timedelta()

    change(game.id, act)
    assert (deadline_of(game) - clock.now()).total_seconds() == pytest.approx(600, abs=15)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_heartbeats_that_keep_overlapping_need_only_a_row_each(clock):
    outages.api_beat()
    for _ in range(5):
        clock.ahead += timedelta(seconds=0.5)
        with transaction.atomic():
            outages.api_beat()
            began = clock.now()
            at_once(outages.api_beat)
        assert Heartbeat.objects.last_heard(Heartbeat.API) >= began
    assert Heartbeat.objects.count() == 2
