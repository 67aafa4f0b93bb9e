"""Resigning, missed turns, forfeits and cancelling."""

import pytest

from games.engine.commands import Cancel, PlaceBid, Remove
from games.engine.refusals import NotYourTurn
from tests.games.engine.tables import dealt, table

THREE = [[2, 3], [4, 5], [1, 6]]


def test_resigning_voids_the_round_and_costs_nobody_else_a_die():
    game = table(THREE).bid(6, 6).resign(2)
    assert (game.dice_counts, game.places) == ([2, 2, 0], [None, None, 3])
    assert (game.outcome["ended_by"], game.outcome["count"]) == ("resign", None)
    assert game.outcome["changes"] == [{"seat": 2, "delta": -2}]
    assert [hand["dice"] for hand in game.outcome["hands"]] == THREE
    assert (game.state.round.number, game.state.round.bids) == (2, ())


def test_whoever_was_to_move_opens_after_another_resigns():
    assert table(THREE).bid(1, 2).resign(2).to_move == 1


def test_the_next_live_seat_opens_after_a_player_resigns_on_their_own_turn():
    assert table([[], *THREE], opener=3).resign(3).to_move == 1


def test_resigning_against_one_opponent_makes_them_the_winner():
    game = table().resign(0)
    assert (game.state.winner, game.places, game.outcome["bid"]) == (1, [2, 1], None)


def test_a_player_who_is_out_cannot_resign_again():
    with pytest.raises(NotYourTurn):
        table(THREE).resign(1).resign(1)


def test_a_missed_turn_is_played_by_the_stand_in_and_marked():
    game = table().miss(PlaceBid(2, 3))
    assert [(event.type, event.data) for event in game.log] == [
        ("turn_missed", {"seat": 0, "missed": 1}),
        ("bid_placed", {"seat": 0, "quantity": 2, "face": 3, "auto": True}),
    ]


def test_a_call_by_the_stand_in_is_marked():
    outcome = table().bid(10, 6).miss().outcome
    assert (outcome["ended_by"], outcome["by"], outcome["auto"]) == ("call", 1, True)


def twice_missed():
    return table().miss(PlaceBid(1, 2)).bid(2, 2).miss(PlaceBid(3, 2)).bid(4, 2)


def test_the_last_miss_forfeits_instead_of_moving():
    game = twice_missed().miss(PlaceBid(5, 2))
    assert (game.outcome["ended_by"], game.outcome["bid"]["quantity"]) == ("forfeit", 4)
    assert game.events("player_out") == [{"seat": 0, "place": 2, "reason": "forfeited"}]
    assert game.state.winner == 1


def test_a_move_of_ones_own_resets_the_count_of_misses():
    game = twice_missed().bid(5, 2).bid(6, 2).miss(PlaceBid(7, 2))
    assert (game.state.seats[0].missed, game.dice_counts, game.to_move) == (1, [5, 5], 1)


def test_misses_add_up_across_rounds():
    game = table(max_missed=2).miss(PlaceBid(10, 6)).call().miss()
    assert game.state.winner == 1


def test_a_forfeit_leaves_the_same_table_as_resigning():
    game = table(THREE, max_missed=1).bid(1, 2)
    assert game.miss().state.round == game.resign(1).state.round


def test_a_game_in_which_nobody_moved_is_cancelled_with_no_winner():
    game = table(max_missed=2).miss().miss().miss()
    assert game.events("game_cancelled") == [{"reason": "unplayed"}]
    assert (game.state.over, game.state.winner, game.places) == (True, None, [None, None])


def test_an_unplayed_game_goes_on_while_two_people_remain():
    game = table(THREE, max_missed=1).miss()
    assert (game.dice_counts, game.to_move) == ([0, 2, 2], 1)
    assert game.miss().events("game_cancelled") == [{"reason": "unplayed"}]


def test_moves_by_bots_do_not_make_a_game_played():
    game = table(THREE, max_missed=1, bots=[0, 1]).bid(1, 2).bid(2, 2).miss()
    assert game.events("game_cancelled") == [{"reason": "unplayed"}]


def test_one_move_by_anyone_turns_a_cancellation_into_a_forfeit():
    assert table(max_missed=1).bid(1, 2).miss().state.winner == 0


@pytest.mark.parametrize("players", range(2, 11))
def test_a_game_that_everyone_abandons_ends(players):
    game = dealt(players).bid(1, 2)
    for _ in range(3 * players):
        if not game.state.over:
            game = game.miss()
    assert game.state.winner is not None


def test_the_operator_can_remove_a_seat():
    game = table(THREE).apply(Remove(1))
    assert game.events("player_out") == [{"seat": 1, "place": 3, "reason": "removed"}]
    assert game.to_move == 0


def test_the_operator_can_end_a_game_with_no_winner():
    game = table().bid(1, 2).apply(Cancel())
    assert (game.state.over, game.state.winner) == (True, None)
    assert game.events("game_cancelled") == [{"reason": "operator"}]
