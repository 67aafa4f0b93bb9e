"""The options of `boxed`: stars, showing dice to roll again, and a bid that is precisely right."""

import pytest

from games.engine.commands import Call, PlaceBid
from games.engine.refusals import IllegalMove
from tests.games.engine.tables import refused_with, table

# Five of them count as fours.
HANDS = ([1, 2, 4, 4, 6], [2, 2, 3, 4, 5], [1, 3, 3, 5, 5])


def boxed(**options):
    return table(HANDS, preset="boxed", **options)


@pytest.mark.parametrize(
    ("standing", "allowed", "refused"),
    [
        ((7, 5), [(7, 6), (8, 2), (4, 1)], [(3, 1)]),
        ((8, 2), [(5, 1)], [(4, 1)]),
        ((4, 1), [(5, 1), (8, 2)], [(7, 6)]),
    ],
)
def test_stars_rank_just_below_twice_as_many_of_a_number(standing, allowed, refused):
    game = boxed().bid(*standing)
    assert [bid for bid in (*allowed, *refused) if game.accepts(PlaceBid(*bid))] == allowed


def test_stars_may_open_and_then_count_alone():
    assert boxed().bid(1, 1).call().outcome["count"] == 2


@pytest.mark.parametrize(
    ("quantity", "dice", "opener"), [(3, [5, 3, 5], 0), (5, [5, 4, 4], 0), (8, [2, 5, 5], 1)]
)
def test_the_loser_pays_the_difference_but_a_precise_bid_costs_all_the_others(
    quantity, dice, opener
):
    game = boxed().bid(quantity, 4).call()
    assert (game.dice_counts, game.to_move) == (dice, opener)


def test_those_whom_a_precise_bid_puts_out_share_a_place():
    assert table([[4, 4], [2], [3]], preset="boxed").bid(2, 4).call().places == [1, 2, 2]


def test_doubling_a_precise_bid_doubles_only_the_callers_loss():
    assert boxed(callers="doubled").bid(5, 4).butt_in(2, Call()).dice_counts == [5, 4, 3]


def test_shown_dice_stay_and_the_rest_are_rolled_from_the_seed():
    once = boxed().bid(2, 4, show=[4, 1])
    dealer, hands = once.state.dealer, once.state.round.hands
    assert hands[0] == tuple(sorted((1, 4, *dealer.reroll(1, 0, 1, 3))))
    assert hands[1:] == boxed().state.round.hands[1:]
    assert once.events("bid_placed") == [
        {"seat": 0, "quantity": 2, "face": 4, "auto": False, "show": [1, 4]}
    ]

    third = once.state.round.hidden(0)[0]
    twice = once.bid(3, 4).bid(4, 4).bid(5, 4, show=[third])
    expected = sorted((1, 4, third, *dealer.reroll(1, 0, 2, 2)))
    assert twice.call().outcome["hands"][0]["dice"] == expected
    assert twice.call().state.round.shown(0) == ()


@pytest.mark.parametrize(
    ("show", "cause"),
    [(HANDS[0], "must stay hidden"), ([3], "that you hold"), ([6, 6], "that you hold")],
)
def test_only_dice_in_hand_can_be_shown_and_never_all(show, cause):
    with refused_with(IllegalMove, cause):
        boxed().bid(2, 4, show=show)


def test_a_last_hidden_die_cannot_be_shown():
    game = boxed().bid(2, 4, show=[1, 2, 4, 4]).bid(3, 4).bid(4, 4)
    assert not game.legal.show
    assert not game.accepts(PlaceBid(5, 4, show=(4,)))
