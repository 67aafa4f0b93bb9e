"""Bots pass, go pure, show dice, choose a direction and speak out of turn where that pays."""

from random import Random

import pytest

from games.bots import normal
from games.bots.levels import LEVELS, speak
from games.engine.commands import Call, Exact, Pass, PlaceBid
from games.engine.views import seat_view
from tests.games.engine.tables import table

OURS = ["easy", "normal", "hard"]
POOR = [2, 2, 3, 4, 5]
FULL_HOUSE = [2, 2, 3, 3, 3]


def choices(level, game):
    return [LEVELS[level](game.view, Random(seed)) for seed in range(30)]


def said(level, game, seat):
    return {speak(level, seat_view(game.state, seat), Random(seed)) for seed in range(30)}


@pytest.mark.parametrize("level", OURS)
def test_a_true_hand_passes_on_an_awkward_bid(level):
    game = table([POOR, FULL_HOUSE, POOR], preset="dudo").bid(5, 6)
    assert Pass() in choices(level, game)
    assert normal.choose(game.view) != Pass()


def test_a_pass_is_sometimes_a_bluff():
    game = table([POOR, [1, 2, 2, 4, 5], POOR], preset="dudo").bid(6, 6)
    assert any(LEVELS["easy"](game.view, Random(seed)) == Pass() for seed in range(100))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_pass_is_doubted_only_when_raising_is_worse(level):
    start = table([POOR] * 3, preset="dudo")
    assert set(choices(level, start.bid(14, 6).move(Pass()))) == {Call()}
    assert Call() not in choices(level, start.bid(1, 2).move(Pass()))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_pure_bid_is_raised_pure_or_broken_out_of_as_the_hand_suggests(level):
    pure = table([POOR, [5, 5, 5, 5, 2]], preset="dahua").move(PlaceBid(3, 4, pure=True))
    assert any(getattr(move, "pure", False) for move in choices(level, pure))
    wild = table([POOR, [1, 1, 2, 2, 2]], preset="dahua").move(PlaceBid(3, 6, pure=True))
    assert PlaceBid(6, 2) in choices(level, wild)


@pytest.mark.parametrize("level", OURS)
def test_matching_dice_are_shown_to_roll_the_rest_again(level):
    game = table([POOR, [1, 2, 3, 6, 6], POOR], preset="boxed").bid(6, 6)
    assert (1, 6, 6) in {getattr(move, "show", ()) for move in choices(level, game)}
    assert not getattr(normal.choose(game.view), "show", ())


@pytest.mark.parametrize("level", ["normal", "hard", "master"])
def test_the_opener_sends_the_turn_to_the_neighbour_with_fewer_dice(level):
    game = table([POOR, POOR, [3, 4]], preset="dudo")
    assert {bid.direction for bid in choices(level, game)} == {"down"}


@pytest.mark.parametrize("level", LEVELS)
def test_only_a_wild_bid_is_called_out_of_turn(level):
    start = table([POOR] * 3, callers="anyone")
    assert Call() in said(level, start.bid(11, 6), seat=2)
    assert said(level, start.bid(2, 2), seat=2) == {None}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_doubled_stakes_need_better_odds(level):
    def calls(callers):
        starts = [table([POOR] * seats, callers=callers) for seats in (3, 4, 5)]
        views = [seat_view(s.bid(q, 6).state, 2) for s in starts for q in range(3, 14)]
        return {n for n, view in enumerate(views) if speak(level, view, Random(0))}

    assert calls("doubled") < calls("anyone")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_calza_is_said_out_of_turn_only_with_a_die_to_regain(level):
    hands, rules = [[6, 6, 6], [2], [3]], {"exact": "calza", "exact_callers": "anyone"}

    def answers(dice):
        start = table(hands, ones="plain", last_die="none", dice=dice, **rules).bid(1, 2)
        games = [start.bid(3, 6), start.bid(4, 6), start.bid(1, 4).bid(1, 5).bid(2, 6).bid(3, 6)]
        return set().union(*(said(level, game, seat=0) for game in games))

    assert Exact() in answers(dice=5)
    assert answers(dice=3) == {None}
