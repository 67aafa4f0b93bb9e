"""The classic rules, example by example."""

import pytest

from games.engine.commands import Call
from games.engine.refusals import IllegalMove
from games.engine.state import Bid
from tests.games.engine.tables import dealt, table

ONE_DIE_OPENS = [[3], [2, 2, 5, 5, 6], [1, 4, 4, 6]]


def test_everyone_starts_with_five_dice():
    assert dealt(10).dice_counts == [5] * 10


@pytest.mark.parametrize("bid", [(0, 3), (-1, 3), (11, 3), (2, 1), (2, 7), (2, 0)])
def test_an_opening_bid_needs_a_possible_quantity_and_a_face_from_two_to_six(bid):
    with pytest.raises(IllegalMove):
        table().bid(*bid)


def test_the_opener_cannot_call():
    with pytest.raises(IllegalMove):
        table().call()


@pytest.mark.parametrize("bid", [(7, 2), (1, 3), (6, 6)])
def test_a_raise_is_more_of_the_face_or_any_quantity_of_a_higher_one(bid):
    assert table().bid(6, 2).bid(*bid).state.round.standing == Bid(1, *bid)


@pytest.mark.parametrize("bid", [(6, 2), (5, 2)])
def test_an_equal_or_lower_bid_is_refused(bid):
    with pytest.raises(IllegalMove):
        table().bid(6, 2).bid(*bid)


@pytest.mark.parametrize("bid", [(3, 3), (10, 4)])
def test_the_face_never_falls(bid):
    with pytest.raises(IllegalMove):
        table().bid(2, 5).bid(*bid)


def test_after_the_highest_bid_the_call_is_the_only_move():
    assert list(table().bid(10, 6).legal.moves()) == [Call()]


def test_the_quantity_may_rise_under_a_lock():
    assert table(ONE_DIE_OPENS).bid(4, 3).bid(5, 3).state.round.standing == Bid(1, 5, 3)


def test_a_bid_from_a_last_die_locks_the_face_for_everyone_all_round():
    game = table(ONE_DIE_OPENS).bid(4, 3)
    for quantity in (5, 6, 7):
        with pytest.raises(IllegalMove):
            game.bid(quantity, 4)
        game = game.bid(quantity, 3)


def test_the_lock_holds_between_two_players():
    assert table([[3], [2, 2, 5]]).bid(2, 3).legal_faces() == [3]


def test_a_last_die_locks_nothing_until_it_bids_and_may_first_lift_the_face():
    game = table([[2, 2, 5], [3]]).bid(1, 2)
    assert game.legal_faces() == [2, 3, 4, 5, 6]
    assert game.bid(1, 5).legal_faces() == [5]


def test_a_last_die_is_bound_by_an_earlier_lock():
    assert table([[3], [5], [2, 2]]).bid(1, 3).legal_faces() == [3]


def test_a_lock_at_the_full_quantity_leaves_only_the_call():
    assert list(table([[3], [2, 2]]).bid(3, 3).legal.moves()) == [Call()]


def test_ones_stay_wild_under_a_lock_which_ends_with_the_round():
    game = table([[3], [1, 1, 5]]).bid(3, 3).call()
    assert game.outcome["count"] == 3
    assert game.bid(1, 2).legal_faces() == [2, 3, 4, 5, 6]


def test_calling_a_true_bid_shows_every_hand_and_costs_the_caller_who_then_opens():
    game = table([[1, 3, 3, 5, 6], [1, 2, 2, 4, 6]]).bid(4, 3).call()
    assert (game.dice_counts, game.to_move) == ([5, 4], 1)
    assert game.outcome == {
        "number": 1,
        "ended_by": "call",
        "by": 1,
        "auto": False,
        "ones_wild": True,
        "bid": {"seat": 0, "quantity": 4, "face": 3, "auto": False},
        "count": 4,
        "hands": [{"seat": 0, "dice": [1, 3, 3, 5, 6]}, {"seat": 1, "dice": [1, 2, 2, 4, 6]}],
        "changes": [{"seat": 1, "delta": -1}],
    }


def test_calling_a_false_bid_costs_the_bidder_who_then_opens():
    game = table().bid(5, 3).call()
    assert (game.dice_counts, game.to_move) == ([4, 5], 0)


def test_after_a_last_die_is_lost_the_next_live_seat_opens():
    game = table([[2, 2], [], [4, 4], [3]], opener=2).bid(1, 4).call()
    assert (game.dice_counts, game.to_move) == ([2, 0, 2, 0], 0)


def test_the_turn_skips_seats_that_are_out_and_wraps_around():
    game = table([[2, 2], [], [4, 4], []]).bid(1, 2)
    assert game.to_move == 2
    assert game.bid(2, 2).to_move == 0


def test_the_last_player_with_dice_wins_and_places_follow_the_order_of_going_out():
    game = table([[2], [3], [4]]).bid(3, 6).call().holding([], [5], [2]).bid(1, 5).call()
    assert (game.state.winner, game.places, game.to_move) == (1, [3, 1, 2], None)
    assert [event.type for event in game.log[-3:]] == ["round_ended", "player_out", "game_finished"]
