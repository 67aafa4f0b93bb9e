"""Standing orders."""

import pytest

from tests.support.clients import Game, ok, refused


def order(game, player, call_at, **fields):
    return player.put(f"{game.path}/standing-order", {"call_at": call_at, **fields})


def test_an_order_is_played_at_once_as_the_players_own_move(game, clock):
    clock.skip(hours=25)
    waiter = game.waiter
    seat = ok(order(game, waiter, {"6": "9"}))["you"]["seat"]
    assert game.view()["seats"][seat]["missed"] == 1
    view = ok(game.bid(9, 6))
    ended = view["last_round"]
    assert (ended["ended_by"], ended["by"], ended["auto"]) == ("call", seat, False)
    assert ended["standing_order"] and game.events("round_ended")[-1]["data"] == ended
    assert view["seats"][seat]["missed"] == 0
    assert view["turn"]["number"] == 4
    assert game.view(waiter)["you"]["standing_order"] == {}


@pytest.mark.parametrize("bid", [(3, 4), (9, 5)])
def test_a_lower_bid_or_another_face_leaves_the_turn_with_the_player(game, bid):
    waiter = game.waiter
    ok(order(game, waiter, {"4": 4}))
    ok(game.bid(*bid))
    assert game.mover is waiter
    assert game.view(waiter)["you"]["standing_order"] == {"4": 4}


def test_an_order_lapses_with_the_round(ann, bo, cy):
    game = Game(ann, bo, cy)
    third = game.player_at((game.view()["turn"]["seat"] + 2) % 3)
    ok(order(game, third, {"2": 1}))
    ok(game.bid(1, 2))
    ok(game.call())
    assert game.view(third)["you"]["standing_order"] == {}
    refused(order(game, third, {"2": 1}, round=1), 409, "stale_turn")


def test_an_order_can_be_withdrawn(game):
    ok(order(game, game.waiter, {"2": 1}))
    ok(game.waiter.delete(f"{game.path}/standing-order"))
    assert ok(game.bid(5, 2))["last_round"] is None


def test_setting_one_changes_nothing_that_another_viewer_can_see(game):
    mover = game.mover

    def seen():
        answers = map(mover.get, [game.path, f"{game.path}/events", "/me/games", "/me/stream"])
        return [(answer.content, answer.headers.get("ETag")) for answer in answers]

    before = seen()
    ok(order(game, game.waiter, {"3": 2}))
    assert seen() == before


@pytest.mark.parametrize("call_at", [{"7": 1}, {"two": 1}, {"2": 0}, {"2": True}, [2], None])
def test_a_malformed_order_is_refused(game, ann, call_at):
    assert "call_at" in refused(order(game, ann, call_at), 400, "invalid_request")["detail"]


def test_an_order_needs_a_game_in_progress(ann):
    refused(order(Game(ann), ann, {"2": 1}), 409, "game_not_active")
