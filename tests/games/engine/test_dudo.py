"""The options of `dudo`: paso, the opener's direction, and obligar."""

import pytest

from games.engine.commands import Call, Exact, Pass, PlaceBid
from games.engine.legal import out_of_turn
from games.engine.refusals import IllegalMove
from games.engine.views import seat_view
from games.words.refusals import explain
from tests.games.engine.tables import refused_with, table

HAND = [2, 2, 3, 4, 6]


def dudo(*hands, **options):
    return table(hands or [HAND] * 4, preset="dudo", **options)


def obligar(**options):
    """Seat 0 has just dropped to one die, and seat 2 already had one."""
    return dudo([2, 3], [2, 3, 4], [5], **options).bid(6, 6).call()


@pytest.mark.parametrize(
    ("hand", "held"),
    [
        ([1, 2, 3, 5, 6], True),
        ([4, 4, 4, 4, 4], True),
        ([1, 1, 6, 6, 6], True),
        ([1, 4, 4, 4, 4], False),
        ([1, 3, 3, 6, 6], False),
    ],
)
def test_a_call_after_a_pass_doubts_the_pass_and_costs_one_die(hand, held):
    game = dudo(HAND, hand, HAND, penalty="difference").bid(15, 6).paso().call()
    loser = 2 if held else 1
    assert game.outcome["doubted_pass"] == {"seat": 1, "held": held}
    assert (game.outcome["changes"], game.to_move) == ([{"seat": loser, "delta": -1}], loser)


def test_whoever_was_right_about_a_pass_opens_where_the_winner_does():
    game = table([HAND] * 3, passing="paso", opener_rule="winner")
    assert game.bid(2, 2).paso().call().to_move == 2


def test_after_a_pass_the_bid_stands_and_only_the_next_player_may_act():
    game = dudo(callers="anyone").bid(4, 2).paso()
    assert game.events("move_made") == [{"seat": 1, "move": {"type": "pass"}, "auto": False}]
    assert (game.to_move, game.legal.others) == (2, (Call(),))
    assert not any(out_of_turn(game.state, seat) for seat in range(4))
    assert not game.accepts(PlaceBid(4, 2))
    assert game.bid(5, 2).legal.others == (Call(), Exact(), Pass())
    assert "doubted_pass" not in game.bid(5, 2).call().outcome


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (table([HAND] * 3).bid(1, 2), "without passing"),
        (dudo(), "Nobody has bid"),
        (dudo(HAND, HAND).bid(1, 2), "three or more"),
        (dudo(HAND, HAND[1:], HAND).bid(1, 2), "five dice"),
        (dudo(HAND, [1, *HAND], HAND, dice=6).bid(1, 2), "five dice"),
        (dudo().bid(1, 2).paso(), "follow a pass"),
        (dudo().bid(1, 2).paso().bid(2, 2).bid(3, 2).bid(4, 2), "already passed"),
        (dudo([2, 3], HAND, HAND).bid(9, 6).call().bid(1, 2), "blind round"),
    ],
)
def test_when_a_pass_is_refused(game, cause):
    with refused_with(IllegalMove, cause):
        game.paso()


def test_the_opener_sends_the_turn_down_for_one_round_and_past_those_who_are_out():
    game = dudo(HAND, HAND, HAND, []).bid(9, 6, direction="down")
    assert (game.to_move, game.paso().to_move, game.bid(10, 6).to_move) == (2, 1, 1)
    assert game.call().bid(1, 2).to_move == 1


def test_the_next_seat_up_opens_for_a_loser_who_is_out_whichever_way_the_turn_went():
    assert dudo([2], HAND, HAND).bid(9, 6, direction="down").call().to_move == 1


@pytest.mark.parametrize(
    ("game", "direction", "cause"),
    [
        (table(), "down", "always passes up"),
        (dudo().bid(1, 2), "down", "Only the opening bid"),
        (dudo(), "left", "up or down"),
    ],
)
def test_when_a_direction_is_refused(game, direction, cause):
    with refused_with(IllegalMove, cause):
        game.bid(2, 2, direction=direction)


def test_in_obligar_only_those_with_one_die_see_their_hand():
    game = obligar()
    assert game.events("round_started")[-1]["blind"]
    assert [len(seat_view(game.state, seat).hand) for seat in range(3)] == [1, 0, 1]
    assert [len(hand["dice"]) for hand in game.bid(1, 2).call().outcome["hands"]] == [1, 3, 1]


def test_obligar_is_otherwise_palifico():
    game = obligar().bid(1, 1)
    assert (game.state.ones_wild, game.legal_faces(), game.legal.exact) == (False, [1], False)
    assert out_of_turn(game.state, 2) == ()


def test_a_blind_player_learns_nothing_by_trying_to_show_a_die():
    game, answers = obligar(passing="off", reroll="show").bid(1, 2), set()
    for face in range(1, 7):
        with pytest.raises(IllegalMove) as refusal:
            game.bid(2, 2, show=[face])
        answers.add(str(explain(refusal.value)))
    assert len(answers) == 1
