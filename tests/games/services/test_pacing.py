"""Bots at a table where a bid can be answered out of turn."""

import pytest

from games import models
from games.engine.commands import Call, PlaceBid
from games.services import bots
from tests.support.clients import Game, ok


@pytest.fixture
def asked(monkeypatch):
    """The seats that have been asked to speak. Bots stay silent, and make the least raise."""
    seats = []
    monkeypatch.setattr(bots, "speak", lambda level, view, rng: seats.append(view.seat))

    def least_raise(view, rng):
        span = min(view.legal.bids, key=lambda span: span.min)
        return PlaceBid(span.min, span.face)

    monkeypatch.setitem(bots.LEVELS, "easy", least_raise)
    return seats


def table(*people, seats, **clock):
    """People in the first seats and bots in the rest. The first seat opens."""
    rules = {"preset": "common", "callers": "anyone"}
    game = Game(*people, max_seats=seats, rules=rules, clock={"turn_seconds": 60} | clock)
    for _ in range(seats - len(people)):
        ok(people[0].post(f"{game.path}/bots", {"level": "easy"}))
    models.Game.objects.filter(id=game.id).update(turn_seat=0)
    return game


def bidders(game):
    return [bid["seat"] for bid in game.view()["round"]["bids"]]


@pytest.mark.parametrize(("turn_seconds", "wait"), [(60, 3), (8, 2)])
def test_a_bot_waits_only_where_a_person_could_speak(ann, clock, asked, turn_seconds, wait):
    clock.stop()
    game = table(ann, seats=3, turn_seconds=turn_seconds)
    ok(game.bid(1, 2, ann))
    clock.skip(seconds=0)
    assert (bidders(game), asked) == ([0, 1], [2])
    clock.skip(seconds=wait - 0.1)
    assert bidders(game) == [0, 1]
    clock.skip(seconds=0.1)
    assert bidders(game) == [0, 1, 2]


def test_bots_are_asked_once_in_a_persons_turn_and_the_clock_runs_on(ann, bo, clock, asked):
    clock.stop()
    game = table(ann, bo, seats=4)
    before = ok(game.bid(1, 2, ann))
    assert (clock.skip(seconds=2), asked) == (0, [])
    assert (clock.skip(seconds=1), sorted(asked)) == (1, [2, 3])
    assert clock.skip(seconds=10) == 0
    clock.skip(seconds=40)
    assert models.Game.objects.get().reminded
    assert (game.view(ann), len(asked)) == (before, 2)
    clock.skip(seconds=8)
    assert len(game.events("turn_missed")) == 1


def test_one_bot_speaks_in_a_persons_turn_which_is_no_missed_turn(ann, bo, clock, monkeypatch):
    clock.stop()
    monkeypatch.setattr(bots, "speak", lambda level, view, rng: Call())
    game = table(ann, bo, seats=4)
    ok(game.bid(1, 2, ann))
    clock.skip(seconds=3)
    (ended,) = game.events("round_ended")
    assert ended["data"]["out_of_turn"] and ended["data"]["by"] in (2, 3)
    assert game.events("turn_missed") == []


def test_a_bot_that_fails_to_speak_holds_nobody_up(ann, clock, asked, monkeypatch, caplog):
    clock.stop()
    monkeypatch.setattr(bots, "speak", lambda level, view, rng: PlaceBid(9, 6))
    game = table(ann, seats=3)
    ok(game.bid(1, 2, ann))
    clock.skip(seconds=0)
    assert bidders(game) == [0, 1]
    assert "failed to speak" in caplog.text


def test_a_bot_does_not_stall_by_waiting(ann, clock, asked):
    clock.stop()
    game = table(ann, seats=3, game_seconds=60)
    models.Seat.objects.filter(number=2).update(clock_used=40)
    assert ok(game.bid(1, 2, ann))["turn"]["stalling"] == []
    clock.skip(seconds=61)
    assert "stalled" not in game.events("time_called")[0]["data"]
