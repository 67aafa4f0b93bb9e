"""What the sweep does when time runs out."""

from datetime import datetime, timedelta

import pytest

from games.services import deadlines
from tests.support.clients import Game, ok, refused

MINUTE = {"turn_seconds": 60}


def move_anyhow(game, player):
    bids = game.view(player)["you"]["legal"]["bids"]
    return ok(game.bid(bids[0]["min"], bids[0]["face"], player) if bids else game.call(player))


def play_up_to(game, player):
    while (mover := game.mover) is not player:
        move_anyhow(game, mover)


def miss(game, player, clock):
    """Let the player's next turn run out, and give their seat."""
    play_up_to(game, player)
    clock.skip(seconds=61)
    return game.view()["seats"][game.players.index(player)]


def test_a_stand_in_moves_after_the_deadline_and_not_before(ann, bo, clock):
    game = Game(ann, bo, clock=MINUTE)
    before = game.view()
    clock.skip(seconds=50)
    assert game.view() == before
    clock.skip(seconds=11)
    view, late = game.view(), before["turn"]["seat"]
    assert [(bid["seat"], bid["auto"]) for bid in view["round"]["bids"]] == [(late, True)]
    (missed,) = game.events("turn_missed")
    assert missed["data"] == {"seat": late, "missed": 1}
    allowed = datetime.fromisoformat(view["turn"]["deadline"]) - datetime.fromisoformat(
        missed["at"]
    )
    assert (view["turn"]["seat"], allowed) == (1 - late, timedelta(seconds=60))


def test_a_move_of_ones_own_resets_the_missed_turns(ann, bo, clock):
    game = Game(ann, bo, clock=MINUTE)
    assert [miss(game, ann, clock)["missed"] for _ in range(2)] == [1, 2]
    play_up_to(game, ann)
    assert move_anyhow(game, ann)["seats"][0]["missed"] == 0
    seat = miss(game, ann, clock)
    assert (seat["missed"], seat["place"], game.view()["status"]) == (1, None, "active")


def test_the_last_allowed_miss_forfeits(ann, bo, clock):
    game = Game(ann, bo, clock=MINUTE)
    assert [miss(game, ann, clock)["place"] for _ in range(3)] == [None, None, 2]
    view = game.view()
    assert (view["status"], view["winner"]) == ("finished", 1)
    assert (view["last_round"]["ended_by"], view["last_round"]["count"]) == ("forfeit", None)


def test_play_goes_on_after_a_forfeit_at_a_bigger_table(ann, bo, cy, clock):
    game = Game(ann, bo, cy, clock={**MINUTE, "max_missed": 1})
    assert miss(game, bo, clock)["place"] == 3
    assert game.mover is cy


@pytest.mark.parametrize(("played", "status"), [(True, "finished"), (False, "cancelled")])
def test_an_abandoned_game_ends(ann, bo, cy, clock, played, status):
    game = Game(ann, bo, cy, clock=MINUTE)
    if played:
        ok(game.bid(1, 2))
    for _ in range(3 * 3):
        clock.skip(seconds=61)
    view = game.view()
    assert (view["status"], view["winner"] is not None) == (status, played)
    assert clock.skip(days=30) == 0


@pytest.mark.parametrize(("turn_seconds", "minutes"), [(3599, 30), (3600, 7 * 24 * 60)])
def test_an_unfilled_table_expires(ann, bo, clock, turn_seconds, minutes):
    game = Game(ann, max_seats=3, clock={"turn_seconds": turn_seconds})
    clock.skip(minutes=minutes - 1)
    assert ok(game.join(bo))["status"] == "waiting"
    clock.skip(minutes=1)
    assert game.view()["status"] == "cancelled"
    assert game.events()[-1]["data"] == {"reason": "unfilled"}


def test_an_expired_table_cannot_start_while_the_sweep_is_late(ann, bo, clock):
    game = Game(ann, clock=MINUTE)
    clock.ahead += timedelta(minutes=31)
    refused(game.join(bo), 409, "game_not_open")


def test_a_game_in_progress_is_never_cleaned_away(ann, bo, clock):
    game = Game(ann, bo, clock={"turn_seconds": 14 * 86400})
    for quantity in range(1, 6):
        before = game.view()
        clock.skip(days=13)
        assert game.view() == before
        ok(game.bid(quantity, 2))


def test_a_failing_game_does_not_stop_the_sweep_and_is_tried_again(ann, bo, clock, monkeypatch):
    broken, sound = Game(ann, bo, clock=MINUTE), Game(ann, bo, clock=MINUTE)
    miss_turn = deadlines.miss_turn

    def fail_on_one(table):
        if str(table.game.id) == broken.id:
            raise RuntimeError("A fault in one game")
        miss_turn(table)

    with monkeypatch.context() as patch:
        patch.setattr(deadlines, "miss_turn", fail_on_one)
        clock.skip(seconds=61)
    assert [len(game.events("turn_missed")) for game in (broken, sound)] == [0, 1]
    clock.skip(seconds=5)
    assert [len(game.events("turn_missed")) for game in (broken, sound)] == [1, 1]


def test_a_late_move_that_beats_the_sweep_is_accepted(ann, bo, clock):
    game = Game(ann, bo, clock=MINUTE)
    clock.ahead += timedelta(seconds=90)
    ok(game.bid(1, 2))
    assert clock.skip(seconds=1) == 0
    assert game.events("turn_missed") == []
