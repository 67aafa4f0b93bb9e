"""Places when time is called, and games that the clock ends before anyone has played."""

from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from games.engine.commands import CallTime
from tests.games.engine.tables import Table, dealt, table

HOUR = 60


def places(hands, used, limit=None, version=2):
    played = replace(table(hands=hands).bid(1, 2).state, rules_version=version)
    game = Table(played).apply(CallTime(tuple(used), limit))
    assert [event.type for event in game.log] == ["round_ended", "time_called", "game_finished"]
    assert game.places[game.state.winner] == 1
    return game.places


def test_more_dice_beat_less_time():
    assert places([[2], [2, 3, 4], [2, 3]], [0, 9000, 5]) == [3, 1, 2]


def test_less_time_decides_between_equal_dice():
    assert places([[2, 3], [2, 3], [2, 3]], [5, 4, 6]) == [2, 1, 3]


def test_a_full_tie_goes_in_turn_from_the_first_opener():
    hands = [[2], [3], [4], [5]]
    first = table(hands=hands).state.dealer.opener(4)
    assert places(hands, [7] * 4) == [(seat - first) % 4 + 1 for seat in range(4)]


@pytest.mark.parametrize(
    ("used", "leader_is"), [([31, 15], 2), ([40, 20], 1), ([30, 1], 1), ([1, 59], 1)]
)
def test_stalling_takes_more_than_a_share_and_over_twice_the_others(used, leader_is):
    assert places([[2, 3, 4], [2]], used, HOUR)[0] == leader_is


def test_a_game_begun_under_the_earlier_rule_ends_by_it():
    assert places([[2, 3, 4], [2]], [59, 1], HOUR, version=1) == [1, 2]
    unplayed = Table(replace(table().state, rules_version=1))
    assert unplayed.apply(CallTime((60, 0), HOUR)).state.winner == 1


def test_whoever_stalls_is_behind_all_who_do_not_and_dice_order_the_rest():
    random, stalled = Random(22), 0
    for _ in range(500):
        hands = [[2] * random.randint(seat < 2, 5) for seat in range(random.randint(2, 10))]
        used = [round(random.random() ** 4 * 1000) for _ in hands]
        limit, live = sum(used) + 1, [seat for seat, hand in enumerate(hands) if hand]
        placed = places(hands, used, limit)
        order = [
            (
                used[seat] > limit / len(hands)
                and used[seat] > 2 * mean(used[other] for other in live if other != seat),
                -len(hands[seat]),
                used[seat],
            )
            for seat in sorted(live, key=placed.__getitem__)
        ]
        assert order == sorted(order) and not order[0][0]
        stalled += order[-1][0]
    assert stalled > 100


def test_the_clock_alone_never_makes_a_winner():
    random = Random(22)
    for _ in range(200):
        seats = random.randint(2, 4)
        game = dealt(
            seats,
            seed=random.randbytes(32),
            dice=random.randint(1, 2),
            max_missed=random.randint(1, 5),
        )
        while not game.state.over:
            called = random.random() < 0.05
            game = game.apply(CallTime((0,) * seats, HOUR)) if called else game.miss()
        assert game.state.winner is None
        assert game.events("game_cancelled") == [{"reason": "unplayed"}]


def test_resigning_before_any_move_is_still_a_loss():
    assert table().resign(0).places == [2, 1]
