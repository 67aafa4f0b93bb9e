"""Requests that reach one game, or one name, at the same moment."""

from collections import Counter
from datetime import timedelta
from functools import partial

import pytest

from games import models
from games.services import deadlines
from players.models import Player as Account
from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.races import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]

RACERS = 20


def post(player, path, body=None, **options):
    """A request on a client of its own, since Django's test client keeps state."""
    return partial(Player(token=player.token).post, path, body, **options)


def tally(responses):
    return Counter(response.json().get("code", response.status_code) for response in responses)


def test_one_of_many_moves_for_a_turn_is_accepted(game):
    mover = game.mover
    bids = [
        {"type": "bid", "quantity": 1 + n // 5, "face": 2 + n % 5, "turn": 1} for n in range(RACERS)
    ]
    answers = at_once(*(post(mover, f"{game.path}/moves", bid) for bid in bids))
    assert tally(answers) == {200: 1, "stale_turn": RACERS - 1}
    won = bids[[answer.status_code for answer in answers].index(200)]
    (placed,) = (event["data"] for event in game.events("bid_placed"))
    assert (placed["quantity"], placed["face"]) == (won["quantity"], won["face"])
    assert game.view()["round"]["bids"] == [placed | {"pure": False}]


@pytest.mark.parametrize("free", [1, 5])
def test_only_as_many_racers_sit_as_there_are_free_seats(ann, free):
    game = Game(ann, visibility="public", max_seats=1 + free)
    racers = [Player.registered() for _ in range(RACERS)]
    answers = at_once(*(post(racer, f"{game.path}/join") for racer in racers))
    assert tally(answers) == {200: free, "game_not_open": RACERS - free}
    admitted = {
        r.id for r, answer in zip(racers, answers, strict=True) if answer.status_code == 200
    }
    assert {seat["player"]["id"] for seat in game.view()["seats"]} == {ann.id, *admitted}
    assert len(game.events("game_started")) == 1


def test_a_move_racing_its_timeout_takes_effect_once(ann, bo, clock):
    for _ in range(8):
        game = Game(ann, bo, clock={"turn_seconds": 60})
        bid = {"type": "bid", "quantity": 1, "face": 2, "turn": 1}
        move = post(game.mover, f"{game.path}/moves", bid)
        clock.ahead += timedelta(seconds=61)
        answer, *_ = at_once(move, deadlines.sweep, deadlines.sweep)
        view = game.view()
        (placed,) = view["round"]["bids"]
        assert tally([answer]) == {"stale_turn" if placed["auto"] else 200: 1}
        assert len(game.events("turn_missed")) == placed["auto"]
        assert view["turn"]["number"] == 2
        ok(game.resign(ann))


def test_a_call_out_of_turn_the_next_bid_and_the_timeout_have_one_outcome(ann, bo, cy, clock):
    for _ in range(5):
        game = Game(ann, bo, cy, rules="dahua", clock={"turn_seconds": 60})
        ok(game.bid(5, 2))
        moves = f"{game.path}/moves"
        call = post(game.waiter, moves, {"type": "call", "turn": 2})
        bid = post(game.mover, moves, {"type": "bid", "quantity": 6, "face": 2, "turn": 2})
        clock.ahead += timedelta(seconds=61)
        models.Heartbeat.objects.update(at=clock.now())
        called, raised, _ = at_once(call, bid, deadlines.sweep)
        missed = len(game.events("turn_missed"))
        assert tally([called, raised]) == Counter({200: 1 - missed, "stale_turn": 1 + missed})
        assert game.view()["turn"]["number"] == 3
        ended = [event["data"] for event in game.events("round_ended")]
        assert any("out_of_turn" in each for each in ended) == (called.status_code == 200)
        for player in (ann, bo):
            ok(game.resign(player))


def test_copies_of_a_keyed_move_all_succeed_and_bid_once(game):
    mover, bid = game.mover, {"type": "bid", "quantity": 2, "face": 3}
    answers = at_once(*(post(mover, f"{game.path}/moves", bid, key="k") for _ in range(RACERS)))
    assert [ok(answer) for answer in answers] == [game.view(mover)] * RACERS
    assert len(game.events("bid_placed")) == 1


@pytest.mark.parametrize("quota", [1, 50])
def test_copies_of_a_keyed_creation_all_succeed_and_make_one_table(ann, limited, quota):
    limited.QUOTAS["open_tables"] = quota
    answers = at_once(*(post(ann, "/games", key="k") for _ in range(RACERS)))
    assert {ok(answer, 201)["id"] for answer in answers} == {str(models.Game.objects.get().id)}


def test_one_key_on_two_games_at_once_moves_in_one(ann):
    games = [Game(ann, Player.registered()) for _ in range(2)]
    resign = {"type": "resign"}
    answers = at_once(*(post(ann, f"{game.path}/moves", resign, key="k") for game in games))
    assert tally(answers) == {200: 1, "idempotency_key_reused": 1}
    assert sorted(game.view()["status"] for game in games) == ["active", "finished"]


def test_one_of_many_registrations_gets_a_name():
    bodies = [{"username": name, "password": PASSWORD} for name in ["dee", "DEE"] * (RACERS // 2)]
    answers = at_once(*(post(Player(), "/players", body) for body in bodies))
    assert tally(answers) == {201: 1, "username_taken": RACERS - 1}
    assert Account.objects.filter(username__iexact="dee").count() == 1


def test_the_open_table_quota_holds_under_a_race(ann, limited):
    limited.QUOTAS["open_tables"] = 3
    answers = at_once(*(post(ann, "/games") for _ in range(RACERS)))
    assert tally(answers) == {201: 3, "quota_reached": RACERS - 3}
    assert models.Game.objects.count() == 3
