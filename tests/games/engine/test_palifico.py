"""When a palifico round comes, and how it is played."""

import pytest

from games.engine.refusals import IllegalMove
from tests.games.engine.tables import refused_with, table

HANDS = ([2, 3], [4, 4, 5], [6, 6, 5])


def overbid(game):
    """The opener claims that every die is a two, and is called."""
    hands = ([3] * dice for dice in game.dice_counts)
    return game.holding(*hands).bid(sum(game.dice_counts), 2).call()


def palifico_rounds(game):
    return [started["palifico"] for started in game.events("round_started")]


@pytest.fixture
def palifico():
    return overbid(table(HANDS, preset="perudo")).holding([1], [1, 4, 4], [4, 5, 6])


def test_a_first_drop_to_one_die_opens_a_palifico_round_on_any_face(palifico):
    assert (palifico_rounds(palifico), palifico.to_move) == ([True], 0)
    assert [(s.face, s.min, s.max) for s in palifico.legal.bids] == [(f, 1, 7) for f in range(1, 7)]


@pytest.mark.parametrize("face", range(1, 7))
def test_the_opening_face_is_locked_for_everyone(palifico, face):
    game = palifico.bid(1, face)
    for quantity in (2, 3, 4):
        assert [(span.face, span.min) for span in game.legal.bids] == [(face, quantity)]
        game = game.bid(quantity, face)


def test_ones_are_not_wild(palifico):
    assert palifico.bid(3, 4).call().outcome["count"] == 3
    assert palifico.bid(3, 1).call().outcome["count"] == 2


def test_exact_is_barred(palifico):
    with refused_with(IllegalMove, "barred"):
        palifico.bid(3, 4).exact()


def test_ones_can_open_it_at_a_table_where_they_are_otherwise_never_bid():
    assert overbid(table(HANDS, last_die="palifico")).bid(1, 1).legal_faces() == [1]


def test_it_lasts_one_round(palifico):
    game = palifico.bid(1, 4).call()
    assert (palifico_rounds(game), game.state.ones_wild) == ([True, False], True)


def test_it_needs_three_players_still_in():
    assert palifico_rounds(overbid(table(([2, 3], [4, 4], []), preset="perudo"))) == [False]


def test_it_does_not_come_again_after_a_calza(palifico):
    game = palifico.bid(1, 4).call().holding([2], [4, 4], [5, 5, 6])
    game = game.bid(1, 4).bid(2, 4).exact()
    assert (game.dice_counts, game.to_move) == ([2, 2, 3], 0)
    game = overbid(game)
    assert (game.dice_counts, palifico_rounds(game)) == ([1, 2, 3], [True, False, False, False])


def test_each_player_has_their_own(palifico):
    game = overbid(palifico.bid(1, 4).call())
    assert (game.dice_counts, palifico_rounds(game)) == ([1, 1, 3], [True, False, True])


def test_a_wrong_exact_or_a_fall_of_several_dice_brings_it_too():
    assert palifico_rounds(table(HANDS, preset="perudo", opener=2).bid(1, 4).exact()) == [True]
    game = table(HANDS, preset="perudo", penalty="difference", opener=1).bid(4, 4).call()
    assert (game.dice_counts, palifico_rounds(game)) == ([2, 1, 3], [True])


def test_dropping_to_one_die_by_a_spot_on_uses_it_up():
    game = table((*HANDS, [3, 3, 3]), preset="perudo", exact="spot_on", opener=2).bid(2, 4).exact()
    assert (game.dice_counts, game.state.seats[0].palifico_spent) == ([1, 2, 2, 3], True)
    game = game.resign(3)
    assert (game.to_move, palifico_rounds(game)) == (0, [False, False])


def test_the_round_after_a_void_palifico_round_is_ordinary():
    game = overbid(table((*HANDS, [2, 2]), preset="perudo")).resign(3)
    assert (game.to_move, palifico_rounds(game)) == (0, [True, False])


def test_starting_with_one_die_is_no_drop():
    game = table(([4], [2], [5]), preset="perudo", dice=1).bid(1, 4).exact()
    assert (game.dice_counts, palifico_rounds(game)) == ([1, 1, 1], [False])
