"""`hard` reads the bids, bluffs, mixes its play and weighs the house rules."""

from random import Random

import pytest

from games.bots import hard
from games.bots.odds import chance_true, held
from games.bots.prospects import Prospects
from games.engine.commands import Exact
from tests.games.engine.tables import table

HAND = [2, 3, 3, 4, 6]


def choices(view):
    return [hard.choose(view, Random(seed)) for seed in range(100)]


@pytest.mark.parametrize("ones", ["wild", "plain"])
def test_before_any_bid_its_odds_are_the_binomial_ones(ones):
    view = table([HAND, [2] * 4, [5] * 3], ones=ones).view
    prospects = Prospects(view)
    for quantity in range(1, 13):
        assert prospects.chance_true(quantity, 3) == pytest.approx(chance_true(view, quantity, 3))


def test_a_bid_makes_its_face_likelier_and_the_faces_passed_over_less_so():
    view = table([[5] * 5, HAND]).bid(1, 5).view
    prospects = Prospects(view)
    assert prospects.chance_true(2, 5) > chance_true(view, 2, 5) + 0.1
    assert prospects.chance_true(3, 2) < chance_true(view, 3, 2)


def test_it_reads_every_seat_and_not_only_the_last_bidder():
    fours, twos = (table([HAND] * 3).bid(1, face).bid(1, 5).view for face in (4, 2))
    assert Prospects(fours).chance_true(5, 4) > Prospects(twos).chance_true(5, 4) + 0.05


def test_one_hand_opens_in_many_ways_and_some_are_bluffs():
    view = table([HAND, [5] * 5]).view
    bids = choices(view)
    assert len({bid.face for bid in bids}) >= 3
    assert max(map(bids.count, bids)) < 70
    assert any(held(view, bid.face) == 0 for bid in bids)


def test_it_says_exact_when_that_is_the_best_bet():
    game = table([[6], [3, 6, 6]], exact="spot_on").bid(3, 6)
    assert set(choices(game.view)) == {Exact()}


def test_a_right_calza_is_worth_nothing_to_a_full_hand():
    short, full = (
        table([[6], [3, 6, 6]], exact="calza", dice=dice).bid(3, 6).view for dice in (5, 3)
    )
    assert Prospects(short).of_exact(short.standing) > 0 > Prospects(full).of_exact(full.standing)


def test_a_wild_bid_is_worth_more_to_call_when_the_gap_is_the_penalty():
    one, gap = (table([[6] * 5, HAND], penalty=p).bid(9, 6).view for p in ("one", "difference"))
    assert Prospects(one).of_call(one.standing) == pytest.approx(1)
    assert 3 < Prospects(gap).of_call(gap.standing) <= 5
