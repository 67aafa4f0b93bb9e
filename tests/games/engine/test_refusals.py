"""Turn numbers, the order in which a move is judged, and what a refusal says."""

import pytest

from games.engine.commands import Call, Cancel, Exact, Miss, PlaceBid, Play, Remove, Resign
from games.engine.refusals import GameNotActive, IllegalMove, NotYourTurn, StaleTurn
from games.words.refusals import explain
from tests.games.engine.tables import dealt, refused_with, table

OPENING = "Bid 1 or more twos, threes, fours, fives or sixes."
OVER_TWO_FIVES = "Bid 3 or more fives; or 1 or more sixes; or call."


def test_the_turn_number_starts_at_one_and_rises_with_each_move_or_deal():
    started = dealt(3)
    bid = started.bid(1, 2)
    called = bid.call()
    missed = called.miss()
    resigned = missed.resign(0)
    assert [game.state.turn for game in (started, bid, called, missed, resigned)] == [1, 2, 3, 4, 5]


def test_a_late_call_cannot_land_on_a_bid_that_the_player_never_saw():
    game = table().bid(1, 2).miss(PlaceBid(2, 2)).bid(3, 2)
    with refused_with(StaleTurn, "turn 4"):
        game.call(turn=2)
    assert game.call(turn=4).outcome["bid"]["quantity"] == 3


def test_a_move_is_judged_on_its_turn_number_then_its_seat_then_the_rules():
    with pytest.raises(StaleTurn):
        table().bid(0, 9, seat=1, turn=2)
    with refused_with(NotYourTurn, "Seat 0 is to move"):
        table().bid(0, 9, seat=1, turn=1)
    with pytest.raises(IllegalMove):
        table().bid(0, 9, seat=0, turn=1)


@pytest.mark.parametrize(
    "command", [Play(1, Call(), turn=99), Resign(1), Miss(Call()), Remove(1), Cancel()], ids=repr
)
def test_a_finished_game_takes_no_command(command):
    with pytest.raises(GameNotActive):
        table().resign(0).apply(command)


def test_a_player_who_is_out_is_told_so():
    with refused_with(NotYourTurn, "out of this game"):
        table([[2], [], [3]]).bid(1, 2, seat=1)


@pytest.mark.parametrize(
    ("game", "move", "wording"),
    [
        (table(), Call(), f"Nobody has bid yet in this round. {OPENING}"),
        (table(), PlaceBid(0, 3), f"A quantity runs from 1 to the 10 dice in play. {OPENING}"),
        (table(), PlaceBid(2, 7), f"A die has faces 1 to 6. {OPENING}"),
        (table(), PlaceBid(2, 1), f"A round cannot open on ones. {OPENING}"),
        (table().bid(2, 5), PlaceBid(3, 1), f"Ones are wild and cannot be bid. {OVER_TWO_FIVES}"),
        (table().bid(2, 5), PlaceBid(9, 4), f"That does not beat 2 fives. {OVER_TWO_FIVES}"),
        (table().bid(2, 5), Exact(), f"This table plays without the exact move. {OVER_TWO_FIVES}"),
        (
            table().bid(1, 6),
            PlaceBid(1, 6),
            "That does not beat 1 six. Bid 2 or more sixes; or call.",
        ),
        (
            table().bid(10, 6),
            PlaceBid(10, 6),
            "That does not beat 10 sixes. No raise is left: call.",
        ),
        (
            table([[3], [2, 2, 5]]).bid(2, 3),
            PlaceBid(3, 4),
            "The face is locked for the rest of this round. Bid 3 or more threes; or call.",
        ),
    ],
)
def test_a_refusal_gives_the_cause_and_what_to_do_instead(game, move, wording):
    with pytest.raises(IllegalMove) as refusal:
        game.move(move)
    assert str(explain(refusal.value)) == wording
    assert refusal.value.legal == game.legal
