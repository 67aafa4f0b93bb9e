"""Banks, limits and called time in the terminal: typing them, and reading of them."""

import pytest

from games.services import outages
from liarsdice_client.models import GameSummary
from liarsdice_client.terminal import clocks, situation, typed, wording
from tests.support.clients import Game, ok
from tests.support.terminal import told, view_of


@pytest.mark.parametrize(
    ("text", "turn", "clock"),
    [
        ("4 30s bank=5m limit=2h", 30, {"bank_seconds": 300, "game_seconds": 7200}),
        ("Bank 5 minutes, LIMIT: 1 day 4 live", 60, {"bank_seconds": 300, "game_seconds": 86400}),
        ("relaxed 4 quiet=off", 3600, {"quiet_hours": False}),
        ("no quiet hours, 4 by the day", 86400, {"quiet_hours": False}),
        ("4 quiet on", 86400, {"quiet_hours": True}),
    ],
)
def test_a_clock_is_read_as_typed(text, turn, clock):
    chosen = typed.options(text, ["classic"])
    assert (chosen.number, chosen.turn_seconds, chosen.clock) == (4, turn, clock)


@pytest.mark.parametrize("text", ["bank 5", "limit", "limit=1h limit=2h", "quiet", "bank=-5m"])
def test_an_unclear_clock_is_refused_by_name(text):
    with pytest.raises(typed.Unclear, match=text[:4]):
        typed.options(text, ["classic"])


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (86399.6, "23 hours 59 minutes"),
        (90000, "1 day 1 hour"),
        (86459, "1 day"),
        (5400, "1 hour 30 minutes"),
        (61, "1 minute 1 second"),
        (59.9, "59 seconds"),
        (-3, "a moment"),
    ],
)
def test_time_left_is_given_to_two_units_and_never_overstated(seconds, words):
    assert clocks.duration(seconds) == words


def test_a_called_game_is_told_with_the_reason_for_each_place(ann, bo, clock):
    outages.api_beat()
    game = Game(ann, bo, clock={"game_seconds": 9000})
    slow, quick = game.mover.username, game.waiter.username
    assert "Time is called 150 minutes after the start" in "".join(wording.terms(view_of(game)))
    clock.skip(hours=2)
    ok(game.bid(1, 2))
    clock.skip(minutes=31)
    story = "\n".join(told(game, game.events()))
    assert "The round is void (time was called)." in story
    assert f"1. {quick}: 5 dice, 0:31:" in story and f"2. {slow}: 5 dice, 2:00:" in story
    [listed] = ann.everything("/me/games")
    assert wording.summary(GameSummary(**listed)).startswith(f"won by {quick} when time was called")


def test_quiet_hours_are_named_as_the_reason_for_a_long_turn(ann, bo):
    for player in (ann, bo):
        ok(player.patch("/me", {"quiet_hours": {"from": "23:00", "to": "07:00"}}))
    game = Game(ann, bo)
    assert "allows for your quiet hours" in "".join(situation.describe(view_of(game, game.mover)))
    assert "allows for their quiet hours" in "".join(situation.describe(view_of(game, game.waiter)))
