"""The stand-in plays by the odds, from its own hand alone."""

import random
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from games.bots.normal import choose
from games.bots.odds import chance_true
from games.engine.commands import Call, PlaceBid
from tests.games.engine.tables import dealt, table


@pytest.mark.parametrize("ones", ["wild", "plain"])
def test_the_odds_match_a_count_of_every_way_the_unseen_dice_can_fall(ones):
    hand = (1, 3, 3)
    view = table([hand, [2, 2], [6]], ones=ones).view
    falls = list(product(range(1, 7), repeat=3))
    for quantity, face in product(range(1, 8), range(1, 7)):
        counting = {face, 1} if ones == "wild" else {face}
        true = sum(sum(die in counting for die in hand + fall) >= quantity for fall in falls)
        assert chance_true(view, quantity, face) == Fraction(true, len(falls))


def test_it_opens_on_the_face_that_it_holds_most():
    assert choose(table([[2, 5, 5, 5, 6], [3] * 5]).view) == PlaceBid(1, 5)


def test_it_calls_an_unlikely_bid():
    assert choose(table([[6] * 5, [2, 2, 3, 4, 5]]).bid(4, 6).view) == Call()


def test_it_raises_to_a_bid_that_its_hand_proves():
    assert choose(table([[2] * 5, [2, 3, 3, 4, 6]]).bid(4, 5).view) == PlaceBid(1, 6)


def test_it_never_calls_a_bid_that_its_hand_proves_while_a_raise_is_left():
    for hand, face, other in product(
        combinations_with_replacement(range(1, 7), 3), range(2, 7), ([2], [2, 2])
    ):
        for quantity in range(1, hand.count(face) + hand.count(1) + 1):
            game = table([other, hand]).bid(quantity, face)
            assert isinstance(choose(game.view), PlaceBid), (hand, quantity, face)


def test_it_calls_when_no_raise_is_left():
    assert choose(table([[6], [6, 6]]).bid(3, 6).view) == Call()


def test_its_view_is_the_same_whatever_the_others_hold():
    low, high = (table([other, [1, 2, 4]]).bid(3, 6) for other in ([2, 2, 3], [6, 6, 6]))
    assert low.view == high.view


@pytest.mark.parametrize("players", [2, 3, 6, 10])
def test_it_plays_whole_games_with_legal_moves_only(players):
    game = dealt(players, seed=random.Random(players).randbytes(32))
    while not game.state.over:
        move = choose(game.view)
        assert game.legal.allows(move)
        game = game.move(move)
    assert game.places.count(1) == 1
