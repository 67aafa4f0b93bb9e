"""What a review says of a game, whatever its rules and however it ended."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import master, normal
from games.engine.commands import Call, CallTime, Cancel, Pass, PlaceBid
from games.engine.legal import out_of_turn
from games.engine.rules import FACES, PRESETS, as_data
from games.engine.views import seat_view
from games.review.coverage import MOST_PLAYERS, is_solved
from games.review.summary import summarise
from games.review.turns import EndedRound, turns_of
from games.review.verdicts import verdict
from tests.games.engine.choices import HOUSE_RULES
from tests.games.engine.tables import dealt, table
from tests.support.played import ended_rounds
from tests.support.reviews import assert_adds_up

RULES = HOUSE_RULES | {"perudo": as_data(PRESETS["perudo"].rules)}
WEAK, STRONG = [2, 3, 3, 5, 6], [1, 4, 4, 4, 6]


def judged(rounds):
    return [verdict(turn) for each in rounds for turn in turns_of(each)]


def review_of(start, game):
    rounds = ended_rounds(start.state, game.log)
    review = summarise(rounds, judged(rounds), game.state.winner)
    assert_adds_up(review)
    return review


def played_loosely(start, rng):
    """The ended game, and the view at each of its turns."""
    game, views = start, []
    while not game.state.over:
        views.append(game.view)
        any_move = rng.choice(list(game.legal.moves()))
        game = game.move(any_move if rng.random() < 0.3 else normal.choose(game.view))
    return game, views


@pytest.mark.parametrize("name", [name for name in RULES if not name.startswith("dice")])
def test_each_move_is_judged_on_the_very_view_that_its_mover_had(name):
    rng = Random(name)
    start = dealt(3, seed=rng.randbytes(32), **RULES[name] | {"dice": 2})
    game, views = played_loosely(start, rng)
    rounds = ended_rounds(start.state, game.log)
    assert [turn.view for each in rounds for turn in turns_of(each)] == views
    assert len(review_of(start, game)["moves"]) == len(views)


@pytest.mark.parametrize("preset", ["dudo", "dahua", "boxed"])
def test_rules_that_master_has_not_learned_get_odds_and_no_verdict(preset):
    rng = Random(preset)
    start = game = dealt(3, seed=rng.randbytes(32), preset=preset)
    views = []
    while not game.state.over:
        said = [(seat, move) for seat in range(3) for move in out_of_turn(game.state, seat)]
        seat, move = game.to_move, normal.choose(game.view)
        if said and rng.random() < 0.2:
            seat, move = rng.choice(said)
        elif game.legal.can_pass:
            move = Pass()
        elif game.legal.show and move != Call():
            move = replace(move, show=game.state.round.hidden(seat)[:1])
        views.append(seat_view(game.state, seat))
        game = game.move(move, seat=seat, turn=game.state.turn)
    rounds = ended_rounds(start.state, game.log)
    assert [turn.view for each in rounds for turn in turns_of(each)] == views
    review = review_of(start, game)
    assert not review["judged"]
    for move, view in zip(review["moves"], views, strict=True):
        # Dudo's own moves all need three players, so `master` knows its last two.
        known = preset == "dudo" and view.dice_counts.count(0) == 1
        assert bool(move["grade"]) == (known or is_solved(view))
    assert [(move["seat"], "out_of_turn" in move) for move in review["moves"]] == [
        (view.seat, not view.on_turn) for view in views
    ]


@pytest.mark.parametrize("seats", [2, 4])
def test_the_hidden_dice_change_no_odds_advice_or_loss(seats):
    rng = Random(seats)
    start = dealt(seats, seed=rng.randbytes(32), preset="perudo", dice=2)
    rounds = ended_rounds(start.state, played_loosely(start, rng)[0].log)

    def with_other_dice(step):
        own, *others = step.before.round.hands
        hands = (own, *(tuple(rng.choices(FACES, k=len(hand))) for hand in others))
        return replace(
            step, before=replace(step.before, round=replace(step.before.round, hands=hands))
        )

    real = judged(rounds)
    changed = judged(EndedRound(list(map(with_other_dice, each.steps))) for each in rounds)
    assert real != changed
    assert [m for m in real if m["seat"] == 0] == [m for m in changed if m["seat"] == 0]


def test_odds_are_of_the_bid_made_or_called_from_the_movers_hand():
    start = table([WEAK, STRONG], exact="calza")
    bid, exact = review_of(start, start.bid(5, 4).exact().apply(Cancel()))["moves"]
    assert (bid["odds"], bid["exact_odds"]) == (pytest.approx((1 / 3) ** 5), None)
    assert exact["odds"] == pytest.approx(1 - (2 / 3) ** 5)
    assert exact["exact_odds"] == pytest.approx(5 * (1 / 3) * (2 / 3) ** 4)


def test_a_bluff_that_master_also_makes_is_no_mistake():
    start = table([[2], [3, 3]])
    bluff = next(move for move in master.policy(start.view) if move.face != 2)
    (move,) = review_of(start, start.move(bluff).apply(Cancel()))["moves"]
    assert move["odds"] < 1
    assert (move["loss"], move["grade"]) == (0, "best")


@pytest.mark.parametrize("seats", [2, MOST_PLAYERS])
def test_a_bid_that_cannot_be_true_is_a_blunder_at_any_judged_table(seats):
    start = table([WEAK] * seats)
    review = review_of(start, start.move(PlaceBid(5 * seats, 4)).call().apply(Cancel()))
    assert review["moves"][0]["grade"] == "blunder"
    assert review["moments"][0]["move"] == 0


def test_a_larger_table_gets_odds_and_no_verdict():
    start = table([WEAK] * (MOST_PLAYERS + 1))
    review = review_of(start, start.bid(5 * MOST_PLAYERS + 5, 4).call().apply(Cancel()))
    assert [(move["odds"], move["grade"]) for move in review["moves"]] == [(0, None)] * 2
    assert [moment["cause"] for moment in review["moments"]] == ["unjudged"]


def test_a_rivals_blunder_is_a_gift_and_not_good_luck():
    start = table([WEAK, STRONG])
    caller = review_of(start, start.bid(10, 4).call().apply(Cancel()))["seats"][1]
    (moment,) = caller["moments"]
    assert (moment["cause"], moment["change"]) == ("gift", caller["gifts"])
    assert caller["gifts"] > abs(caller["luck"])


def test_a_die_lost_by_calling_what_your_hand_proves_is_put_down_to_play():
    start = table([WEAK, STRONG])
    review = review_of(start, start.bid(2, 4).call().apply(Cancel()))
    caller = review["seats"][1]
    assert review["moves"][1]["grade"] == "blunder"
    assert caller["end"] < caller["start"]
    assert caller["loss"] > abs(caller["luck"])


def test_a_die_lost_by_playing_as_master_does_is_put_down_to_luck():
    start = table([[6] * 5, [2, 2, 3, 4, 6]])
    review = review_of(start, start.bid(6, 6).call().apply(Cancel()))
    caller = review["seats"][1]
    assert caller["luck"] < caller["loss"] == 0
    swing = pytest.approx(caller["end"] - caller["start"], abs=1e-5)
    assert caller["moments"] == [
        {"move": 1, "swing": swing, "cause": "luck", "change": caller["luck"]}
    ]


def test_time_being_called_is_neither_luck_nor_play():
    start = table([WEAK, STRONG[:3]])
    leader, trailer = review_of(start, start.bid(1, 2).apply(CallTime((0, 0))))["seats"]
    assert (leader["end"], leader["luck"], trailer["luck"]) == (1, 0, 0)
    by_play = trailer["gifts"] - trailer["loss"]
    assert trailer["forfeits"] == pytest.approx(-trailer["start"] - by_play, abs=1e-4)


def test_a_cancelled_game_ends_with_the_chances_that_stood():
    start = table([WEAK, STRONG[:3]])
    review = review_of(start, start.apply(Cancel()))
    assert [seat["end"] for seat in review["seats"]] == review["chances"][0]["seats"]
