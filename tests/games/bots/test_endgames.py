"""The shipped endgame tables: how little they can be exploited, and where they apply."""

from random import Random

import pytest

from games.arena.best_response import exploitability
from games.bots.master import endgames
from games.bots.master.endgames_tree import DEPTH
from games.bots.odds import chance_true, held, rolls
from games.engine.commands import Call
from games.engine.rules import as_data, resolve
from tests.games.engine.tables import table
from training.selfplay import tables

SMALL = [(1, 1), (2, 1), (1, 2)]


# `python -m benchmarks.endgames` measures the larger ones, and every other table.
@pytest.mark.parametrize(
    ("preset", "dice"),
    [*(("classic", dice) for dice in [*SMALL, (3, 1), (1, 3)]), *(("common", d) for d in SMALL)],
)
@pytest.mark.slow
def test_a_best_response_wins_next_to_nothing(preset, dice):
    figure = exploitability(endgames.policy, rules=resolve(preset), dice=dice)
    assert 0 <= round(figure, 9) <= 0.01


def test_after_any_bids_the_answer_is_legal_and_never_calls_a_proven_bid():
    rng, longest = Random(1), 0
    mixes = [as_data(rules) for rules in tables.rule_sets(tables.ANY)[0]]
    mixes = [m for m in mixes if (m["dice"], m["exact"], m["penalty"]) == (3, "off", "one")]
    for _ in range(200):
        options = dict(rng.choice(mixes))
        sizes = rng.choice([*SMALL, (2, 2), (3, 1), (1, 3)] if options["ones"] == "wild" else SMALL)
        hands = [rng.choices(range(1, 7), k=size) for size in sizes]
        game = table(hands, opener=rng.randrange(2), opener_rule=options.pop("opener"), **options)
        while True:
            view = game.view
            chances, longest = endgames.policy(view), max(longest, len(view.bids))
            assert sum(chances.values()) == pytest.approx(1)
            assert all(view.legal.allows(move) and p > 0 for move, p in chances.items())
            if not view.legal.bids:
                break
            if view.bids and held(view, view.standing.face) >= view.standing.quantity:
                assert Call() not in chances
            raises = [move for move in view.legal.moves() if move != Call()]
            game = game.move(min(rng.choices(raises, k=4), key=lambda bid: bid.quantity))
    assert longest > DEPTH + 2


@pytest.mark.parametrize("preset", ["classic", "common"])
def test_a_bid_that_cannot_be_true_is_called(preset):
    for hand in rolls(2):
        for face in range(2, 7):
            view = table([[2, 2], hand], preset=preset).bid(4, face).view
            if not chance_true(view, 4, face):
                assert endgames.policy(view) == {Call(): 1}


def test_the_same_round_is_played_alike_at_any_table():
    plain = table([[2, 5], [5]]).bid(1, 3).view
    crowded = table([[], [5], [], [2, 5]], opener=3, dice=2, opener_rule="winner").bid(1, 3).view
    assert endgames.policy(plain) == endgames.policy(crowded) is not None
    assert endgames.values(plain) == endgames.values(crowded)


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        ([[2], [3], [4]], {}),
        ([[2, 2, 2], [3, 3]], {}),
        ([[2], [3]], {"preset": "perudo"}),
        ([[2, 2], [3]], {"penalty": "difference"}),
        ([[2, 2], [3, 3]], {"ones": "high"}),
    ],
)
def test_other_rounds_have_no_table(hands, options):
    view = table(hands, **options).view
    assert endgames.policy(view) is endgames.values(view) is None


def played_out(game, seat):
    """The seat's chance of winning the round with these very hands, by the engine."""
    if game.events("round_ended"):
        return game.outcome["changes"][0]["seat"] != seat
    chances = endgames.policy(game.view)
    return sum(p * played_out(game.move(move), seat) for move, p in chances.items())


@pytest.mark.parametrize("preset", ["classic", "common"])
def test_values_are_what_the_engine_gives_over_the_hands_that_bid_so(preset):
    deals = [(table([hand, [4]], preset=preset), p) for hand, p in rolls(2).items()]
    openings = endgames.policy(deals[8][0].view)
    bid = max(openings, key=openings.get)
    deals = [(game.move(bid), p * endgames.policy(game.view).get(bid, 0)) for game, p in deals]
    view, total = deals[0][0].view, sum(p for _, p in deals)
    expected = {
        move: sum(p * played_out(game.move(move), 1) for game, p in deals if p) / total
        for move in view.legal.moves()
    }
    assert endgames.values(view) == pytest.approx(expected)


def test_there_are_no_values_after_a_bid_that_the_rival_never_makes():
    assert endgames.values(table([[2], [3]], preset="common").bid(2, 2).view) is None
