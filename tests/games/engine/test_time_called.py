"""Places when time is called."""

from games.engine.commands import CallTime
from games.engine.play import apply
from tests.games.engine.tables import table


def places(hands, used):
    state, events = apply(table(hands=hands).state, CallTime(tuple(used)))
    assert [event.type for event in events] == ["round_ended", "time_called", "game_finished"]
    assert state.seats[state.winner].place == 1
    return [seat.place for seat in state.seats]


def test_more_dice_beat_less_time():
    assert places([[2], [2, 3, 4], [2, 3]], [0, 9000, 5]) == [3, 1, 2]


def test_less_time_decides_between_equal_dice():
    assert places([[2, 3], [2, 3], [2, 3]], [5, 4, 6]) == [2, 1, 3]


def test_a_full_tie_goes_in_turn_from_the_first_opener():
    hands = [[2], [3], [4], [5]]
    first = table(hands=hands).state.dealer.opener(4)
    assert places(hands, [7] * 4) == [(seat - first) % 4 + 1 for seat in range(4)]
