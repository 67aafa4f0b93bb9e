"""Worked examples of each option, palifico apart."""

import pytest

from games.engine.refusals import IllegalMove
from games.engine.rules import BadRules, resolve
from games.words.refusals import explain
from tests.games.engine.tables import refused_with, table

ACES = {"ones": "aces", "bid_order": "quantity_first"}
# Three dice count as fours.
THREE_FOURS = ([4, 4, 2], [1, 5], [6, 6, 3])


def least(game):
    return {span.face: span.min for span in game.legal.bids}


@pytest.mark.parametrize(
    ("order", "after_five_fours"),
    [
        ("face_first", {4: 6, 5: 1, 6: 1}),
        ("quantity_first", {2: 6, 3: 6, 4: 6, 5: 5, 6: 5}),
        ("neither_falls", {4: 6, 5: 5, 6: 5}),
    ],
)
def test_each_bid_order_has_its_own_raises(order, after_five_fours):
    assert least(table(bid_order=order).bid(5, 4)) == after_five_fours


def test_plain_ones_are_the_lowest_face_and_count_only_as_themselves():
    game = table(ones="plain")
    assert least(game.bid(2, 1)) == {1: 3, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1}
    assert 1 not in game.bid(1, 2).legal_faces()
    assert game.bid(3, 3).call().outcome["count"] == 2
    assert game.bid(3, 1).call().outcome["count"] == 2


def test_a_round_cannot_open_on_aces():
    with refused_with(IllegalMove, "cannot open on ones"):
        table(**ACES).bid(3, 1)


@pytest.mark.parametrize(("quantity", "aces"), [(1, 1), (2, 1), (3, 2), (4, 2), (7, 4), (10, 5)])
def test_switching_to_aces_halves_the_quantity_rounding_up(quantity, aces):
    assert least(table(**ACES).bid(quantity, 6))[1] == aces


def test_leaving_aces_takes_double_and_one_more():
    game = table(**ACES).bid(4, 5)
    assert least(game.bid(2, 1)) == {1: 3, 2: 5, 3: 5, 4: 5, 5: 5, 6: 5}
    assert least(game.bid(5, 1)) == {1: 6}


def test_aces_are_wild_for_other_faces_and_count_once_for_themselves():
    game = table(**ACES).bid(2, 3)
    assert game.call().outcome["count"] == 4
    assert game.bid(1, 1).call().outcome["count"] == 2


@pytest.mark.parametrize("order", ["face_first", "neither_falls"])
def test_aces_need_quantity_first(order):
    with refused_with(BadRules, "only when the bid order is quantity first"):
        resolve("perudo", bid_order=order)


@pytest.mark.parametrize(
    ("order", "after_five_sixes", "after_five_ones"),
    [
        ("face_first", {6: 6, 1: 1}, {1: 6}),
        ("quantity_first", {2: 6, 3: 6, 4: 6, 5: 6, 6: 6, 1: 5}, dict.fromkeys(range(1, 7), 6)),
        ("neither_falls", {6: 6, 1: 5}, {1: 6}),
    ],
)
def test_high_ones_rank_above_sixes_at_full_quantity(order, after_five_sixes, after_five_ones):
    game = table(ones="high", bid_order=order)
    assert game.legal_faces() == [2, 3, 4, 5, 6, 1]
    assert least(game.bid(5, 6)) == after_five_sixes
    assert least(game.bid(5, 1)) == after_five_ones


def test_high_ones_are_wild_for_other_faces_and_count_once_for_themselves():
    assert table(ones="high").bid(2, 3).call().outcome["count"] == 4
    assert table(ones="high").bid(2, 1).call().outcome["count"] == 2


def test_a_locked_face_cannot_be_left_for_high_ones():
    assert table(([3], [2, 2, 5]), ones="high").bid(1, 6).legal_faces() == [6]


@pytest.mark.parametrize(
    ("face", "advice"),
    [
        (1, "That does not beat 3 ones: ones are the highest face. Bid 4 or more ones; or call."),
        (
            5,
            "That does not beat 3 fives. Bid 4 or more fives; or 1 or more sixes or ones; or call.",
        ),
    ],
)
def test_advice_puts_high_ones_last(face, advice):
    with pytest.raises(IllegalMove) as refusal:
        table(ones="high").bid(3, face).bid(4, 4)
    assert str(explain(refusal.value)) == advice


def test_a_last_die_locks_the_face_only_under_face_lock():
    hands = ([3], [2, 2, 5])
    assert table(hands, **ACES).bid(1, 3).legal_faces() == [3]
    assert table(hands, last_die="none").bid(1, 3).legal_faces() == [3, 4, 5, 6]
    assert table(hands, last_die="palifico").bid(1, 3).legal_faces() == [3, 4, 5, 6]


def test_exact_needs_the_option_and_a_standing_bid():
    with refused_with(IllegalMove, "without the exact move"):
        table().bid(4, 3).exact()
    with refused_with(IllegalMove, "Nobody has bid"):
        table(exact="calza").exact()


def test_a_right_calza_regains_a_die_and_opens():
    game = table(THREE_FOURS, exact="calza").bid(3, 4).exact()
    assert (game.dice_counts, game.to_move) == ([3, 3, 3], 1)


def test_calza_gives_no_more_dice_than_the_game_began_with():
    game = table(THREE_FOURS, exact="calza", dice=3, opener=1).bid(3, 4).exact()
    assert (game.dice_counts, game.outcome["changes"], game.to_move) == ([3, 2, 3], [], 2)


@pytest.mark.parametrize("exact", ["calza", "spot_on"])
@pytest.mark.parametrize("quantity", [2, 4, 8])
def test_a_wrong_exact_costs_one_die_however_far_off(exact, quantity):
    game = table(THREE_FOURS, exact=exact, penalty="difference").bid(quantity, 4).exact()
    assert (game.dice_counts, game.to_move) == ([3, 1, 3], 1)


def test_a_wrong_exact_on_a_last_die_passes_the_opening_on():
    game = table(([4, 4], [5], [6, 6]), exact="calza").bid(1, 4).exact()
    assert (game.places, game.to_move) == ([None, 3, None], 2)


def test_a_right_spot_on_takes_a_die_from_everyone_else():
    game = table(THREE_FOURS, exact="spot_on").bid(3, 4).exact()
    assert (game.dice_counts, game.to_move) == ([2, 2, 2], 1)


def test_players_who_go_out_together_share_the_place_behind_those_still_in():
    game = table(([4], [2, 2], [5], [6, 6], [3]), exact="spot_on").resign(4)
    game = game.holding([4], [2, 2], [5], [6, 6], []).bid(1, 4).exact()
    assert game.places == [3, None, 3, None, 5]
    assert game.resign(3).places == [3, 1, 3, 2, 5]


def test_a_spot_on_can_win_the_game_outright():
    game = table(([4], [2], [5]), exact="spot_on").bid(1, 4).exact()
    assert (game.places, game.state.winner) == ([2, 1, 2], 1)


@pytest.mark.parametrize(
    ("quantity", "dice"),
    [(1, [5, 2]), (3, [5, 4]), (4, [5, 4]), (5, [4, 5]), (7, [2, 5]), (10, [0, 5])],
)
def test_difference_costs_the_gap_but_at_least_one_die_and_at_most_the_hand(quantity, dice):
    assert table(penalty="difference").bid(quantity, 3).call().dice_counts == dice


@pytest.mark.parametrize(("quantity", "dice", "right"), [(3, [3, 1, 3], 0), (4, [2, 2, 3], 1)])
def test_under_opener_winner_whoever_was_right_opens(quantity, dice, right):
    game = table(THREE_FOURS, opener_rule="winner").bid(quantity, 4).call()
    assert (game.dice_counts, game.to_move) == (dice, right)


def test_the_winner_opens_though_the_loser_went_out():
    game = table(([4, 4], [5], [6, 6]), opener_rule="winner").bid(2, 4).call()
    assert (game.places, game.to_move) == ([None, 3, None], 0)


def test_opener_winner_changes_nothing_after_an_exact_or_a_void_round():
    game = table(THREE_FOURS, opener_rule="winner", exact="calza").bid(2, 4)
    assert game.exact().to_move == game.resign(2).to_move == 1


def test_the_winner_cannot_open_at_a_table_with_palifico():
    with refused_with(BadRules, "palifico"):
        resolve("perudo", opener="winner")
