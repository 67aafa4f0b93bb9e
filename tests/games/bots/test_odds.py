"""The odds are the true ones under the rules that change what is counted or seen."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from games.bots.odds import chance_exact, chance_pass_true, chance_true, chances_after_showing
from games.bots.prospects import Prospects
from games.engine.commands import Pass, PlaceBid
from games.engine.rules import FACES
from games.engine.state import Bid
from tests.games.engine.tables import table


def assert_odds_match_every_roll(game, known, unseen, face, pure=False):
    """`known` lists the dice in sight, hand by hand, and `unseen` is the size of the last hand."""
    view, bid = game.view, Bid(0, 1, face, pure=pure)
    certain = sum(game.state.worth(hand, bid) for hand in known)
    counts = [certain + game.state.worth(roll, bid) for roll in product(FACES, repeat=unseen)]
    for quantity in range(1, view.dice_in_play + 3):
        true = Fraction(sum(count >= quantity for count in counts), len(counts))
        assert chance_true(view, quantity, face, pure) == true
        exact = Fraction(counts.count(quantity), len(counts))
        assert chance_exact(view, quantity, face, pure) == exact


@pytest.mark.parametrize("hand", [(1, 2, 3, 4, 5), (1, 1, 3, 3, 3)])
@pytest.mark.parametrize(("face", "pure"), [(3, False), (3, True), (1, True)])
def test_patterns_and_pure_bids_are_counted_as_at_the_reveal(hand, face, pure):
    game = table([hand, [6] * 5], preset="dahua")
    assert_odds_match_every_roll(game, [hand], 5, face, pure)


def test_dice_that_others_show_are_known():
    game = table([[1, 4, 4, 5, 6], [2, 4]], preset="boxed").move(PlaceBid(2, 4, show=(1, 4)))
    assert_odds_match_every_roll(game, [(2, 4), (1, 4)], 3, 4)


def test_a_blind_seat_counts_its_own_dice_as_unseen():
    game = table([[4, 4], [5], [2, 3]], preset="dudo")
    state = replace(game.state, round=replace(game.state.round, palifico=True))
    game = replace(game, state=state)
    assert_odds_match_every_roll(game, [], 5, 4)
    assert Prospects(game.view).chance_true(2, 4) == pytest.approx(chance_true(game.view, 2, 4))


def test_dice_that_are_rolled_again_become_unseen():
    view = table([[2, 3, 4], [6]], preset="boxed").view
    chances = chances_after_showing(view, PlaceBid(4, 4, show=(4,)))
    assert chances == pytest.approx([0, 8 / 27, 12 / 27, 6 / 27, 1 / 27])


def test_a_pass_is_true_for_1026_of_all_rolls():
    view = table([[2, 2, 3, 4, 5]] * 3, preset="dudo").bid(2, 3).move(Pass()).view
    assert chance_pass_true(view) == Fraction(720 + 6 + 300, 6**5)
