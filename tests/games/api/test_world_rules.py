"""Dudo, the bar game and the boxed game, through the API."""

import pytest

from games import models, store
from games.notices import wording
from games.services import activity
from notices.kinds import paragraph
from players.models import Player as Account
from tests.support.clients import Game, ok, refused
from tests.support.matches import quick_match
from tests.support.tournaments import Event

PASS = {"type": "pass"}


def in_order(game):
    """The players, from the one to move upward."""
    first = game.view()["turn"]["seat"]
    return game.players[first:] + game.players[:first]


def bid(game, quantity, face, **fields):
    return game.move({"type": "bid", "quantity": quantity, "face": face, **fields})


def order(game, player, call_at):
    ok(player.put(f"{game.path}/standing-order", {"call_at": call_at}))


def deal(game, *hands):
    models.Round.objects.filter(game=game.id, ended_at=None).update(hands=hands)


def told(game, player):
    reader = Account.objects.get(id=player.id)
    return paragraph(wording.turn_at_a_glance(store.load(game.id), reader))


@pytest.mark.parametrize("preset", ["dudo", "dahua", "boxed"])
def test_a_program_that_knows_only_bids_and_calls_finishes_the_game(ann, bo, cy, preset):
    game = Game(ann, bo, cy, rules={"preset": preset, "dice": 2}, rated=True)
    view = game.view()
    while view["status"] == "active":
        mover = game.players[view["turn"]["seat"]]
        legal = game.view(mover)["you"]["legal"]
        if legal["call"]:
            view = ok(game.call(mover))
        else:
            view = ok(game.bid(legal["bids"][0]["min"], legal["bids"][0]["face"], mover))
    assert view["rated"] and view["seats"][view["winner"]]["rating_change"] > 0
    assert ok(ann.post(f"{game.path}/rematch"))["rules"] == view["rules"]


def test_lives_are_shown_before_the_start_and_in_lists(ann):
    game = Game(ann, rules="dahua")
    assert game.view()["you"]["out_of_turn"] == {"call": False, "exact": False}
    assert game.view()["seats"][0]["lives"] == 3
    assert ann.everything("/me/games")[0]["seats"][0]["lives"] == 3


def test_quick_match_and_tournaments_take_the_new_rules(ann, bo, cy):
    assert quick_match(ann, bo, rules="boxed").view()["guide"]["stars"]
    event = Event(cy, [ann, bo], rules={"preset": "dahua", "lives": 2}).start()
    assert [each["lives"] for each in event.rounds()[0]["tables"][0]["results"]] == [2, 2]
    event.tables()[0].end()
    assert sorted(each["lives"] for each in event.rounds()[0]["tables"][0]["results"]) == [0, 2]


def test_a_call_out_of_turn_needs_the_turn_and_takes_effect_once(ann, bo, cy):
    game = Game(ann, bo, cy, rules="dahua")
    first, second, third = in_order(game)
    turn = ok(bid(game, 15, 6, pure=True))["turn"]["number"]
    assert told(game, second).startswith("15 sixes (pure) to you.")
    you = game.view(third)["you"]
    assert (you["legal"], you["out_of_turn"]) == (None, {"call": True, "exact": False})
    assert list(refused(game.call(third), 400, "invalid_request")["errors"]) == ["turn"]
    refused(game.move({"type": "call", "turn": turn}, first), 409, "not_your_turn")
    deal(game, *[[2, 2, 3, 3, 4]] * 3)
    for _ in range(2):
        view = ok(game.move({"type": "call", "turn": turn}, third, key="once"))
    assert [view["seats"][game.players.index(p)]["lives"] for p in (first, second)] == [1, 3]
    assert view["last_round"]["ones_wild"] in [
        each["ones_wild"] for each in view["guide"]["rounds"]
    ]
    assert "called 15 sixes (pure) out of turn" in told(game, first)


def test_the_interrupted_mover_pays_for_the_time_and_the_speaker_does_not(ann, bo, cy, clock):
    game = Game(ann, bo, cy, rules="dahua", clock={"turn_seconds": 60, "bank_seconds": 600})
    _, second, third = in_order(game)
    turn = ok(bid(game, 5, 2))["turn"]["number"]
    clock.skip(seconds=160)
    seats = ok(game.move({"type": "call", "turn": turn}, third))["seats"]
    mover, speaker = (seats[game.players.index(player)] for player in (second, third))
    assert (mover["missed"], speaker["bank_left"]) == (0, 600)
    assert 470 < mover["bank_left"] <= 500


@pytest.mark.parametrize(
    "fields", [{"show": [2] * 7}, {"show": ["x"]}, {"direction": "left"}, {"pure": "very"}]
)
def test_a_malformed_bid_names_its_field(game, fields):
    assert refused(bid(game, 1, 2, **fields), 400, "invalid_request")["errors"].keys() == {*fields}


def test_an_order_never_doubts_a_pass_and_a_doubted_pass_is_counted(ann, bo, cy, clock):
    game = Game(ann, bo, cy, rules="dudo")
    first, second, third = in_order(game)
    deal(game, *[[2, 2, 2, 3, 4]] * 3)
    order(game, third, {"2": 1})
    ok(game.bid(1, 2))
    view = ok(game.move(PASS))
    assert view["round"]["passes"] == [{"seat": game.players.index(second), "after": 1}]
    assert told(game, third).startswith(f"{second.username} passed. 1 two to you.")
    ok(game.call(third))
    assert "doubted your pass, and it was a bluff" in told(game, second)
    counted = models.Seat.objects.values_list("calls_right", "bids_called", "bluffs")
    by_player = [counted.get(player=player.id) for player in (first, second, third)]
    assert by_player == [(0, 0, 0), (0, 1, 1), (1, 0, 0)]
    clock.skip(minutes=1)
    activity.update_totals(seconds=60)
    assert sum(models.Activity.objects.values_list("moves", flat=True)) == 3


def test_an_order_follows_the_direction(ann, bo, cy):
    game = Game(ann, bo, cy, rules="dudo")
    _, second, third = in_order(game)
    for player in (second, third):
        order(game, player, {"2": 1})
    assert ok(bid(game, 1, 2, direction="down"))["last_round"]["by"] == game.players.index(third)


def test_an_order_calls_a_pure_bid_but_never_out_of_turn(ann, bo, cy):
    game = Game(ann, bo, cy, rules="dahua")
    order(game, in_order(game)[2], {"2": 1})
    assert ok(game.bid(5, 2))["last_round"] is None
    ended = ok(bid(game, 5, 2, pure=True))["last_round"]
    assert ended["standing_order"] and "out_of_turn" not in ended


def test_showing_dice_is_public_and_ends_the_order_given_for_the_old_hand(ann, bo):
    game = Game(ann, bo, rules="boxed")
    first, second = in_order(game)
    order(game, first, {"2": 1})
    shown = game.view(first)["you"]["dice"][:2]
    you = ok(bid(game, 2, 1, show=shown))["you"]
    assert (len(you["dice"]), you["standing_order"]) == (5, {})
    assert game.view(second)["seats"][you["seat"]]["shown"] == shown
    assert told(game, second).startswith("2 stars to you.")
