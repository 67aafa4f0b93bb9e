"""`master` with two players left: its tables, and its strategy for all hands at once."""

from dataclasses import replace
from random import Random

import pytest

from games.arena.best_response import exploitability
from games.bots import master
from games.bots.master import boxed, duels
from games.bots.master.chances import win_chances
from games.bots.master.tables import opener_wins
from games.bots.odds import chance_true, held, rolls
from games.engine.commands import Call, PlaceBid
from games.engine.rules import resolve
from tests.games.engine.tables import table


# `python -m benchmarks.exploitability` measures the larger ones.
@pytest.mark.parametrize(
    ("preset", "dice"), [("classic", (1, 1)), ("classic", (2, 1)), ("common", (1, 1))]
)
def test_a_best_response_wins_next_to_nothing(preset, dice):
    figure = exploitability(master.policy, rules=resolve(preset), dice=dice)
    assert 0 <= round(figure, 9) <= 0.01


def test_with_five_dice_in_play_it_waits_with_the_last_idle_bid_and_no_other():
    opening = duels.strategy(resolve("common"), (4, 1), [])
    assert [move for move in opening.moves if move.quantity == 1] == [PlaceBid(1, 6)]


def wander(rng, preset, dice):
    """Yield each view of a round of low random bids, such as `master` would never make."""
    game = table([rng.choices(range(1, 7), k=size) for size in dice], preset=preset)
    while True:
        yield game.view
        raises = [move for move in game.view.legal.moves() if isinstance(move, PlaceBid)]
        if not raises:
            return
        game = game.move(min(rng.choices(raises, k=4), key=lambda bid: bid.quantity))


@pytest.mark.parametrize("preset", ["classic", "common", "dahua"])
def test_after_any_bids_the_answer_is_legal_and_never_plainly_wrong(preset):
    rng = Random(1)
    for _ in range(6):
        dice = (5, 5) if preset == "dahua" else (rng.randint(1, 5), rng.randint(1, 5))
        for view in wander(rng, preset, dice):
            chances, bid = duels.policy(view), view.standing
            assert sum(chances.values()) == pytest.approx(1)
            assert all(view.legal.allows(move) and p > 0 for move, p in chances.items())
            if bid and view.legal.bids and held(view, bid.face, bid.pure) >= bid.quantity:
                assert Call() not in chances
            if bid and not chance_true(view, bid.quantity, bid.face, bid.pure):
                assert chances == {Call(): 1}


@pytest.mark.parametrize(
    ("preset", "dice"),
    [("classic", (1, 3)), ("classic", (5, 4)), ("common", (4, 5)), ("perudo", (2, 3))],
)
def test_the_strategy_for_all_hands_is_what_master_plays_with_each(preset, dice):
    rng = Random(2)
    for view in wander(rng, preset, dice):
        strategy = duels.strategy(view.rules, dice, view.bids)
        for number, hand in rng.sample(list(enumerate(rolls(len(view.hand)))), 3):
            row = zip(strategy.moves, strategy.chances[number], strict=True)
            played = master.policy(replace(view, hand=hand))
            assert {move: p for move, p in row if p} == pytest.approx(played, abs=1e-4)


def test_there_is_no_strategy_for_rules_that_it_has_not_learned():
    assert not duels.knows(resolve("boxed"), (3, 3))
    with pytest.raises(ValueError, match="no strategy of its own"):
        duels.strategy(resolve("boxed"), (3, 3), ())


def test_the_same_round_is_played_alike_at_any_table():
    plain = table([[2, 5], [5]]).bid(1, 3).view
    crowded = table([[], [5], [], [2, 5]], opener=3, dice=2, opener_rule="winner").bid(1, 3).view
    assert duels.policy(plain) == duels.policy(crowded) is not None


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        ([[2], [3], [4]], {}),
        ([[2] * 6, [3, 3]], {"dice": 6}),
        ([[2], [3]], {"preset": "perudo"}),
        ([[2, 2], [3]], {"penalty": "difference"}),
        ([[2, 2], [3]], {"reroll": "show"}),
        ([[2, 2], [3, 3]], {"ones": "high"}),
    ],
)
def test_other_rounds_have_no_table(hands, options):
    view = table(hands, **options).view
    assert duels.policy(view) is None


def played_out(game, seat):
    """The seat's chance of winning the round with these very hands, by the engine."""
    if game.events("round_ended"):
        return game.outcome["changes"][0]["seat"] != seat
    chances = duels.policy(game.view)
    return sum(p * played_out(game.move(move), seat) for move, p in chances.items())


def test_the_openers_chance_is_what_the_engine_gives():
    deals = [table([first, second]) for first in rolls(1) for second in rolls(1)]
    wins = sum(played_out(game, 0) for game in deals) / len(deals)
    assert duels.opener_chance(resolve(), (1, 1)) == pytest.approx(wins, abs=1e-4)


@pytest.mark.parametrize("opener", ["loser", "winner"])
def test_the_chance_of_the_game_is_the_mean_of_those_that_follow(opener):
    rules = resolve(opener=opener)
    wins, after_a_win = opener_wins(rules, (4, 2)), int(opener == "loser")
    ahead = win_chances(rules, [4, 1], after_a_win)[0]
    behind = win_chances(rules, [3, 2], 1 - after_a_win)[0]
    assert duels.opener_chance(rules, (4, 2)) == pytest.approx(wins * ahead + (1 - wins) * behind)


def test_in_the_boxed_game_it_may_show_what_matches_and_rolls_the_rest_again():
    view = table([[2, 2, 3, 4, 5], [1, 2, 3, 6, 6]], preset="boxed").bid(5, 6).view
    chances = master.policy(view)
    assert chances == boxed.policy(view)
    assert chances[PlaceBid(6, 6, show=(1, 6, 6))] > 0.1
