"""The options of `dahua`: zhai, a least opening bid, patterns and lives."""

import pytest

from games.engine.commands import CallTime, PlaceBid
from games.engine.refusals import IllegalMove
from tests.games.engine.tables import refused_with, table

HANDS = ([1, 1, 4, 4, 6], [2, 2, 3, 4, 4], [1, 3, 3, 5, 5])


def dahua(hands=HANDS, **options):
    return table(hands, preset="dahua", **options)


def pure(quantity, face):
    return PlaceBid(quantity, face, pure=True)


@pytest.mark.parametrize(
    ("game", "allowed", "refused"),
    [
        (
            dahua(),
            [PlaceBid(3, 1), pure(4, 2), PlaceBid(5, 2)],
            [PlaceBid(2, 1), pure(3, 6), PlaceBid(4, 6)],
        ),
        (
            dahua().bid(5, 4),
            [PlaceBid(5, 5), pure(5, 2), PlaceBid(5, 1)],
            [PlaceBid(5, 3), pure(4, 6)],
        ),
        (
            dahua().bid(5, 4, pure=True),
            [pure(5, 5), PlaceBid(5, 1), PlaceBid(10, 2)],
            [pure(5, 3), PlaceBid(9, 6)],
        ),
        (
            dahua().bid(5, 1),
            [pure(6, 2), PlaceBid(6, 1), PlaceBid(10, 2)],
            [pure(5, 6), PlaceBid(6, 2)],
        ),
    ],
    ids=["to open", "after wild", "after pure", "after ones"],
)
def test_which_bids_follow_under_zhai(game, allowed, refused):
    assert [move for move in (*allowed, *refused) if game.accepts(move)] == allowed


def test_ones_count_towards_a_wild_bid_and_not_a_pure_one():
    assert dahua().bid(5, 4).call().outcome["count"] == 7
    outcome = dahua().bid(5, 4, pure=True).call().outcome
    assert (outcome["count"], outcome["ones_wild"]) == (4, False)


def test_a_bid_on_ones_is_pure_without_saying_so():
    outcome = dahua().bid(3, 1).call().outcome
    assert (outcome["bid"]["pure"], outcome["count"]) == (True, 3)


def test_a_table_without_zhai_refuses_a_pure_bid():
    with refused_with(IllegalMove, "without pure bids"):
        table().bid(2, 3, pure=True)


def test_the_least_opening_counts_only_those_still_in_and_never_exceeds_the_dice():
    assert table([[2, 3, 4], [], [2, 3, 4]], opening="players").legal.bids[0].min == 4
    assert table([[2], [3], [4]], opening="players").legal.bids[0].min == 3


@pytest.mark.parametrize(
    ("hand", "bid", "counts"),
    [
        ([1, 2, 3, 4, 5], PlaceBid(5, 4), 0),
        ([4, 4, 4, 4, 4], pure(5, 4), 6),
        ([1, 1, 4, 4, 4], PlaceBid(5, 4), 6),
        ([1, 1, 4, 4, 4], pure(5, 4), 3),
        ([1, 1, 1, 1, 1], PlaceBid(5, 1), 6),
        ([5, 5, 5, 5, 5], PlaceBid(5, 4), 0),
        ([1, 2, 3, 4], PlaceBid(5, 4), 2),
        ([4, 4, 4, 4, 4, 4], PlaceBid(5, 4), 6),
    ],
)
def test_in_a_hand_of_five_a_straight_counts_none_and_five_that_match_count_six(hand, bid, counts):
    outcome = dahua([hand, [2, 2, 3, 3, 6]]).move(bid).call().outcome
    assert outcome["count"] == outcome["hands"][0]["counts"] == counts


def test_the_loser_keeps_their_dice_and_loses_a_life():
    game = dahua().bid(9, 4).call()
    assert (game.dice_counts, game.stakes, game.to_move) == ([5, 5, 5], [2, 3, 3], 0)


def test_a_player_with_no_life_left_is_out():
    game = dahua(penalty="difference").bid(15, 4).call()
    assert game.outcome["changes"] == [{"seat": 0, "delta": -3}]
    assert (game.dice_counts, game.places) == ([0, 5, 5], [3, None, None])


def test_calza_regains_a_life_up_to_the_number_at_the_start():
    game = dahua(exact="calza")
    assert game.bid(7, 4).exact().stakes == [3, 3, 3]
    behind = game.bid(5, 4).call().holding(*HANDS)
    assert behind.stakes == [3, 2, 3]
    assert behind.bid(5, 4).bid(6, 4).bid(7, 4).exact().stakes == [3, 3, 3]


def test_resigning_costs_every_life():
    assert dahua().resign(1).stakes == [3, 0, 3]


def test_called_time_places_players_by_lives():
    assert dahua().bid(9, 4).call().apply(CallTime((0, 9, 5))).places == [3, 2, 1]
