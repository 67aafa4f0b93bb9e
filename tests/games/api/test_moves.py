"""Moves over the API."""

import pytest

from tests.support.clients import Game, ok, refused


def test_a_game_is_played_to_its_winner_and_exported(game, ann):
    view = game.finish()
    assert view["status"] == "finished"
    assert view["seats"][view["winner"]]["place"] == 1
    assert (view["round"], view["turn"]) == (None, None)
    export = ok(ann.get(f"{game.path}/export"))
    assert export["fairness"]["seed"] == view["fairness"]["seed"] is not None
    assert [event["seq"] for event in export["events"]] == list(range(1, view["version"] + 1))
    assert export["rounds"] == ann.everything(f"{game.path}/rounds?limit=2")
    assert export["rounds"][-1]["outcome"] == view["last_round"]


def test_turn_and_version_count_moves_and_events(game):
    ok(game.bid(4, 3))
    ok(game.call())
    view = ok(game.bid(2, 5))
    assert (view["turn"]["number"], view["version"], view["round"]["number"]) == (4, 8, 2)
    assert view["round"]["dice_in_play"] == 9
    assert view["last_round"]["bid"]["quantity"] == 4
    assert game.view(game.mover)["you"]["legal"] == {
        "bids": [{"face": 5, "min": 3, "max": 9}, {"face": 6, "min": 1, "max": 9}],
        "call": True,
        "exact": False,
        "pass": False,
        "pure_bids": [],
        "show": False,
        "direction": False,
    }


@pytest.mark.parametrize(
    "move",
    [{"type": "call"}, {"type": "exact"}]
    + [
        {"type": "bid", "quantity": quantity, "face": face}
        for quantity, face in [(0, 3), (-1, 3), (11, 3), (10**30, 3), (2, 0), (2, 1), (2, 7)]
    ],
)
def test_an_illegal_opening_leaves_the_same_player_to_move(game, move):
    before = game.view(game.mover)
    assert refused(game.move(move), 422, "illegal_move")["legal"] == before["you"]["legal"]
    assert game.view(game.mover) == before


@pytest.mark.parametrize(("quantity", "face"), [(6, 3), (5, 3), (10, 2)])
def test_a_bid_that_is_no_raise_is_refused_with_the_legal_moves(game, quantity, face):
    ok(game.bid(6, 3))
    problem = refused(game.bid(quantity, face), 422, "illegal_move")
    assert problem["legal"]["bids"][0] == {"face": 3, "min": 7, "max": 10}
    assert "7 or more threes" in problem["detail"]


def test_quantities_given_as_text_are_compared_as_numbers(game):
    ok(game.bid(9, 3))
    assert ok(game.bid("10", "3"))["round"]["bids"][-1]["quantity"] == 10


def test_the_face_lock_survives_being_stored(ann, bo):
    game = Game(ann, bo, rules={"dice": 1})
    assert ok(game.bid(1, 3))["round"]["locked_face"] == 3
    refused(game.bid(1, 4), 422, "illegal_move")


@pytest.mark.parametrize("own_turn", [True, False])
def test_play_goes_on_after_a_resignation(ann, bo, cy, own_turn):
    game = Game(ann, bo, cy)
    mover, leaver = game.mover, game.mover if own_turn else game.waiter
    opener = game.waiter if own_turn else mover
    view = ok(game.move({"type": "resign", "turn": 99}, leaver))
    assert (view["you"]["dice"], view["last_round"]["count"]) == ([], None)
    assert view["seats"][view["you"]["seat"]]["place"] == 3
    assert game.mover is opener
    refused(game.resign(leaver), 409, "not_your_turn")
    assert game.finish()["status"] == "finished"


def test_a_move_is_judged_in_a_fixed_order(ann, bo, cy, anyone):
    private, public = Game(ann), Game(ann, visibility="public")
    stale = {"type": "bid", "quantity": 0, "face": 3, "turn": 7}
    refused(private.move({"type": "?"}, anyone), 401, "not_authenticated")
    refused(private.move({"type": "?"}, cy), 404, "not_found")
    refused(public.move({"type": "?"}, cy), 403, "not_a_player")
    refused(public.move({"type": "?"}, ann), 400, "invalid_request")
    refused(public.move(stale, ann), 409, "game_not_active")
    ok(public.join(bo))
    refused(public.move(stale, public.waiter), 409, "stale_turn")
    refused(public.move(stale | {"turn": 1}, public.waiter), 409, "not_your_turn")
    refused(public.move(stale | {"turn": 1}), 422, "illegal_move")
    ok(public.resign(bo))
    refused(public.move(stale, ann), 409, "game_not_active")
