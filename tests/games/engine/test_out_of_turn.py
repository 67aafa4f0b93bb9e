"""Calls and exacts by players who are not to move."""

import pytest

from games.engine.commands import Call, CallTime, Exact, PlaceBid
from games.engine.refusals import NotYourTurn, StaleTurn, TurnNeeded
from tests.games.engine.tables import table

# Four of them count as twos, and seat 4 is out.
HANDS = (*[[2, 3, 4, 5, 6]] * 4, [])


def speakers(game, move):
    return [seat for seat in range(5) if game.accepts(move, seat=seat, turn=game.state.turn)]


@pytest.mark.parametrize(
    ("callers", "seats"), [("next", [1]), ("anyone", [1, 2, 3]), ("doubled", [1, 2, 3])]
)
def test_who_may_call(callers, seats):
    game = table(HANDS, callers=callers)
    assert speakers(game, Call()) == []
    assert speakers(game.bid(1, 2), Call()) == seats
    assert speakers(game.bid(1, 2), PlaceBid(2, 2)) == [1]


@pytest.mark.parametrize(
    ("callers", "seats"), [("next", [1]), ("anyone", [1, 2, 3]), ("others", [2, 3])]
)
def test_who_may_say_exact(callers, seats):
    assert speakers(table(HANDS, exact="calza", exact_callers=callers).bid(1, 2), Exact()) == seats


@pytest.mark.parametrize(
    ("options", "quantity", "caller", "loser", "cost"),
    [
        ({"callers": "anyone"}, 4, 3, 3, 1),
        ({"callers": "doubled"}, 4, 1, 1, 1),
        ({"callers": "doubled"}, 4, 3, 3, 2),
        ({"callers": "doubled"}, 5, 3, 0, 2),
        ({"callers": "doubled", "penalty": "difference"}, 6, 3, 0, 4),
    ],
)
def test_only_a_doubled_call_out_of_turn_costs_twice(options, quantity, caller, loser, cost):
    game = table(HANDS, **options).bid(quantity, 2).butt_in(caller, Call())
    assert (game.outcome["changes"], game.to_move) == ([{"seat": loser, "delta": -cost}], loser)
    assert game.outcome.get("out_of_turn", False) == (caller != 1)


def test_a_wrong_exact_out_of_turn_costs_one_die_and_its_maker_opens():
    game = table(HANDS, exact="calza", exact_callers="anyone", callers="doubled")
    game = game.bid(5, 2).butt_in(3, Exact())
    assert (game.dice_counts, game.to_move) == ([5, 5, 5, 4, 0], 3)


def test_a_call_out_of_turn_lands_only_on_the_bid_that_its_maker_saw():
    game = table(HANDS, callers="anyone").bid(1, 2)
    with pytest.raises(TurnNeeded):
        game.call(seat=3)
    with pytest.raises(StaleTurn):
        game.bid(2, 2).call(seat=3, turn=game.state.turn)
    with pytest.raises(NotYourTurn):
        table(HANDS).bid(1, 2).call(seat=3)


def test_being_cut_short_is_no_missed_turn_and_speaking_resets_the_count():
    game = table(HANDS, callers="anyone").miss(PlaceBid(1, 2)).bid(2, 2).butt_in(0, Call())
    assert [seat.missed for seat in game.state.seats] == [0] * 5


@pytest.mark.parametrize(
    ("callers", "bots", "winner"), [("anyone", [1], 1), ("anyone", [], 0), ("next", [1], 0)]
)
def test_a_bot_that_is_made_to_wait_for_people_is_not_stalling(callers, bots, winner):
    game = table([[2], [2, 3]], callers=callers, bots=bots).bid(1, 2)
    assert game.apply(CallTime((1, 59), limit=60)).state.winner == winner
