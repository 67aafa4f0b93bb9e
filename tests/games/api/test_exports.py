"""However a game ends, its export verifies."""

import pytest

from games.engine.commands import Call, Cancel, Miss, PlaceBid, Remove
from games.services.changes import change
from games.verify.export import verify
from games.verify.faults import Wrong
from tests.support.clients import Game, ok


def exported(game, player):
    return ok(player.get(f"{game.path}/export"))


def apply(game, command):
    change(game.id, lambda table: table.apply(command))


def test_an_operators_removal_and_cancellation(ann, bo, cy):
    game = Game(ann, bo, cy)
    ok(game.bid(2, 3))
    apply(game, Remove(1))
    ok(game.bid(2, 3))
    apply(game, Cancel())
    verified = verify(exported(game, ann))
    assert (verified.rounds, verified.winner) == (2, None)


@pytest.mark.parametrize("played", [True, False])
def test_stand_in_moves_up_to_a_forfeit_or_a_cancellation(ann, bo, clock, played):
    game = Game(ann, bo, clock={"turn_seconds": 60})
    if played:
        ok(game.bid(1, 2))
    while game.view()["status"] == "active":
        assert clock.skip(seconds=61)
    assert (verify(exported(game, ann)).winner is not None) == played


def test_a_stand_in_that_calls_what_its_own_hand_proves_is_caught(game, ann):
    face = max(2, *game.view(game.waiter)["you"]["dice"])
    apply(game, Miss(PlaceBid(1, face)))
    apply(game, Miss(Call()))
    ok(game.resign(ann))
    with pytest.raises(Wrong, match="its own hand proves"):
        verify(exported(game, ann))


def test_a_table_that_never_filled(ann, bo, clock):
    game = Game(ann, bo, max_seats=3)
    clock.skip(days=8)
    verified = verify(exported(game, ann))
    assert (verified.names, verified.rounds, verified.winner) == (["ann", "bo"], 0, None)


def test_a_table_that_everyone_left(ann, anyone):
    game = Game(ann, visibility="public")
    ok(ann.post(f"{game.path}/leave"))
    assert verify(exported(game, anyone)).names == []


def test_a_game_started_early_after_the_host_left(ann, bo, cy):
    game = Game(ann, bo, max_seats=5, visibility="public")
    ok(game.join(cy, entropy="C1"))
    ok(ann.post(f"{game.path}/leave"))
    ok(bo.post(f"{game.path}/start"))
    ok(game.resign(bo))
    verified = verify(exported(game, cy), entropies=["c1"])
    assert (verified.names, verified.winner) == (["bo", "cy"], 1)
