"""No edit to a table's rows is lost in silence."""

import pytest

from games import store
from games.engine.commands import PlaceBid, Play
from games.selectors import access
from games.services.changes import change
from tests.support.clients import ok


def test_an_edit_inside_a_standing_order_is_saved(game):
    player = game.waiter
    seat = ok(player.put(f"{game.path}/standing-order", {"call_at": {"6": 3}}))["you"]["seat"]
    change(game.id, lambda table: table.seats[seat].standing_order.update({"5": 4}))
    assert game.view(player)["you"]["standing_order"] == {"6": 3, "5": 4}


def test_an_edit_at_any_depth_of_any_json_column_is_saved(game):
    def act(table):
        table.round.hands[1][:] = [6] * 5
        table.game.rules["exact"] = "calza"

    change(game.id, act)
    saved = access.find(game.id)
    assert (saved.round.hands[1], saved.rules.exact) == ([6] * 5, "calza")


def test_an_edit_made_after_the_state_was_read_outlasts_the_next_move(game):
    def act(table):
        mover = table.state.to_move
        table.seats[1 - mover].missed = 2
        table.apply(Play(mover, PlaceBid(1, 2)))

    change(game.id, act)
    assert access.find(game.id).seat_to_move.missed == 2


def test_an_edit_to_a_seated_player_is_refused_aloud(game):
    table = access.find(game.id)
    table.seats[0].player.switched_off = ["email:turns"]
    with pytest.raises(TypeError, match="switched_off"):
        store.save(table)


def test_a_table_that_was_only_read_writes_nothing(game, django_assert_num_queries):
    table = access.find(game.id)
    assert table.state.round.hands
    with django_assert_num_queries(0):
        assert store.save(table)
