"""Quiet hours, the time bank, and a limit on the game."""

from copy import deepcopy
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Heartbeat
from games.services import deadlines, outages, refereeing
from games.verify.export import verify
from games.verify.faults import Wrong
from players.models import Player as Account
from tests.support.clients import Game, ok, refused

NIGHT = {"time_zone": "UTC", "quiet_hours": {"from": "23:00", "to": "07:00"}}
HOURS = 3600


@pytest.fixture(autouse=True)
def at_eight_in_the_evening(clock):
    clock.stop()
    clock.ahead = datetime(clock.now().year + 1, 6, 1, 20, tzinfo=UTC) - clock.now()
    outages.api_beat()


@pytest.fixture
def sleepers(ann, bo):
    for player in (ann, bo):
        ok(player.patch("/me", NIGHT))
    return ann, bo


def due(game, name="deadline"):
    return game.view()["turn"][name][8:16]


def banks(game):
    view = game.view()
    return [view["seats"][(view["turn"]["seat"] + n) % 2]["bank_left"] for n in (0, 1)]


def outage(clock, **duration):
    clock.ahead += timedelta(**duration)
    Heartbeat.objects.exclude(name="api").update(at=clock.now())
    outages.api_beat()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (("europe/paris", "23:00", "7:00"), ("Europe/Paris", "23:00", "07:00")),
        ((" America/New York ", "24:00", "07:00:00"), ("America/New_York", "00:00", "07:00")),
        (("utc", "10 PM", "8.00"), ("UTC", "22:00", "08:00")),
    ],
)
def test_a_zone_and_hours_are_read_as_typed(ann, typed, kept):
    zone, start, end = typed
    ok(ann.patch("/me", {"time_zone": zone, "quiet_hours": {"from": start, "to": end}}))
    me = ok(ann.get("/me"))
    assert (me["time_zone"], me["quiet_hours"]["from"], me["quiet_hours"]["to"]) == kept
    assert ok(ann.patch("/me", {"quiet_hours": None})) == me | {"quiet_hours": None}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"time_zone": "Mars/Olympus"}, "IANA"),
        ({"time_zone": "../../etc/passwd"}, "IANA"),
        ({"quiet_hours": {"from": "25:00", "to": "07:00"}}, "quiet_hours.from"),
        ({"quiet_hours": {"from": "23:00", "to": "7:60"}}, "quiet_hours.to"),
        ({"quiet_hours": {"from": "21:00", "to": "08:00"}}, "at most 10 hours"),
        ({"quiet_hours": {"from": "07:00", "to": "7:00"}}, "different"),
        ({"quiet_hours": {"from": "23:00"}}, "quiet_hours.to"),
        ({"quiet_hours": "nights"}, "object"),
    ],
)
def test_a_bad_zone_or_hours_are_refused_by_name(ann, body, cause):
    assert cause in refused(ann.patch("/me", body), 400, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("setup", "deadline"),
    [
        ({"turn_seconds": 8 * HOURS}, "02T12:00"),
        ({"turn_seconds": 8 * HOURS, "quiet_hours": False}, "02T04:00"),
        ({"turn_seconds": HOURS, "bank_seconds": 3 * HOURS}, "02T08:00"),
        ({"turn_seconds": HOURS - 60, "bank_seconds": 3 * HOURS}, "01T23:59"),
    ],
)
def test_a_slow_clock_stands_still_at_night_unless_the_table_says_not(sleepers, setup, deadline):
    game = Game(*sleepers, clock=setup)
    assert due(game) == deadline
    assert game.view()["turn"]["quiet"] == (deadline > "02T07")


def test_editing_quiet_hours_leaves_a_running_turn_alone(ann, bo, clock):
    game = Game(ann, bo, clock={"turn_seconds": 8 * HOURS})
    ok(game.mover.patch("/me", NIGHT))
    clock.skip(hours=7)
    assert due(game) == "02T04:00"
    clock.skip(hours=1, seconds=5)
    assert game.events("turn_missed")


def test_an_outage_or_a_vacation_in_quiet_hours_counts_once(sleepers, clock):
    game = Game(*sleepers, clock={"turn_seconds": 12 * HOURS})
    assert due(game) == "02T16:00"
    clock.skip(hours=2)
    outage(clock, hours=4)
    clock.skip(hours=1)
    ok(game.mover.put("/me/vacation", {"days": 3}))
    clock.skip(hours=6)
    ok(game.mover.delete("/me/vacation"))
    # An hour of the outage came before the night, and two of the vacation after it.
    assert due(game) == "02T19:00"


def test_the_bank_is_drawn_on_only_past_the_turn_and_only_once(ann, bo, clock):
    game = Game(ann, bo, clock={"turn_seconds": 60, "bank_seconds": 300})
    assert (due(game, "bank_from"), due(game)) == ("01T20:01", "01T20:06")
    clock.skip(seconds=50)
    ok(game.bid(1, 2))
    clock.skip(seconds=160)
    ok(game.bid(2, 2))
    assert banks(game) == pytest.approx([300, 200], abs=2)
    ok(game.bid(3, 2))
    clock.skip(seconds=250)
    assert not game.events("turn_missed")
    clock.skip(seconds=15)
    (missed,) = game.events("turn_missed")
    assert game.view()["seats"][missed["data"]["seat"]]["bank_left"] == 0


def test_neither_an_outage_nor_the_night_is_paid_for_from_the_bank(sleepers, clock):
    game = Game(*sleepers, clock={"turn_seconds": HOURS, "bank_seconds": 10 * HOURS})
    outage(clock, hours=1)
    clock.ahead += timedelta(hours=11)
    ok(game.bid(1, 2))
    assert banks(game)[1] == pytest.approx(8 * HOURS, abs=5)


def test_a_move_costs_no_more_statements_for_the_new_clocks(sleepers, clock):
    def statements(**setup):
        game = Game(*sleepers, clock={"turn_seconds": HOURS, **setup})
        mover = game.mover
        with CaptureQueriesContext(connection) as queries:
            ok(game.bid(1, 2, mover))
        return len(queries)

    assert statements(bank_seconds=60, game_seconds=HOURS) == statements(quiet_hours=False)


@pytest.fixture
def called(ann, bo, cy, clock):
    game = Game(ann, bo, cy, clock={"turn_seconds": 50, "game_seconds": 60}, rated=True)
    game.order = [game.mover, game.waiter]
    clock.skip(seconds=20)
    ok(game.bid(1, 2))
    clock.skip(seconds=10)
    ok(game.bid(2, 2))
    clock.skip(seconds=25)
    assert game.view()["status"] == "active"
    clock.skip(seconds=6)
    return game


def test_when_time_is_called_equal_dice_are_placed_by_the_clock_used(called, ann):
    view = called.view()
    places = {seat["player"]["id"]: seat["place"] for seat in view["seats"]}
    assert [places[player.id] for player in called.order] == [2, 1]
    assert [e["type"] for e in called.events()][-3:] == [
        "round_ended",
        "time_called",
        "game_finished",
    ]
    assert (view["last_round"]["ended_by"], view["last_round"]["changes"]) == ("time", [])
    assert view["rated"] and view["seats"][view["winner"]]["rating_change"] > 0
    assert verify(ok(ann.get(f"{called.path}/export"))).winner == view["winner"]


def test_a_forged_result_of_a_called_time_does_not_verify(called, ann):
    export = ok(ann.get(f"{called.path}/export"))
    data = export["events"][-2]["data"]
    first, second = (each["seat"] for each in data["places"][:2])

    def forged(*, clock_too):
        copy = deepcopy(export)
        data, seats = copy["events"][-2]["data"], copy["seats"]
        data["places"][0]["seat"], data["places"][1]["seat"] = second, first
        seats[first]["place"], seats[second]["place"] = 2, 1
        copy["winner"] = copy["events"][-1]["data"]["winner"] = second
        if clock_too:
            data["clock_used_ms"][second] = 1
        return copy

    early = export | {"clock": export["clock"] | {"game_seconds": 600}}
    unlimited = export | {"clock": export["clock"] | {"game_seconds": None}}
    for false in (forged(clock_too=False), forged(clock_too=True), early, unlimited):
        with pytest.raises(Wrong):
            verify(false)


def test_outages_and_maintenance_put_the_limit_off_and_a_vacation_does_not(ann, bo, clock):
    game = Game(ann, bo, clock={"turn_seconds": 24 * HOURS, "game_seconds": HOURS})
    operator = Account.objects.create_superuser("the-operator")
    ok(game.bid(1, 2))
    ok(game.mover.put("/me/vacation", {"days": 2}))
    assert game.view()["turn"]["deadline"] and not game.view()["allow_vacation"]
    outage(clock, minutes=30)
    clock.skip(minutes=20)
    refereeing.pause_clocks(actor=operator, reason="Upgrade")
    clock.skip(hours=2)
    refereeing.resume_clocks(actor=operator, reason="Done")
    clock.skip(seconds=0)
    assert game.view()["ends_at"][8:16] == "01T23:30"
    clock.skip(minutes=39)
    assert game.view()["status"] == "active"
    clock.skip(minutes=2)
    assert verify(ok(ann.get(f"{game.path}/export"))).winner is not None


def test_time_is_called_on_bots_too_and_a_rematch_keeps_the_clock(ann, clock):
    game = Game(ann, max_seats=3, clock={"game_seconds": 60, "bank_seconds": 5})
    for _ in range(2):
        ok(ann.post(f"{game.path}/bots", {"level": "easy"}))
    ok(game.resign(ann))
    clock.ahead += timedelta(seconds=61)
    Heartbeat.objects.update(at=clock.now())
    deadlines.sweep()
    view = game.view()
    assert view["last_round"]["ended_by"] == "time" and view["seats"][0]["place"] == 3
    assert ok(ann.post(f"{game.path}/rematch"))["clock"] == game.view()["clock"]


@pytest.mark.parametrize(
    "bad", [{"bank_seconds": -1}, {"bank_seconds": 15 * 24 * HOURS}, {"game_seconds": 59}]
)
def test_a_bank_or_limit_out_of_range_is_refused(ann, bad):
    problem = refused(ann.post("/games", {"clock": bad}), 400, "invalid_request")
    assert list(problem["errors"]) == [f"clock.{name}" for name in bad]
