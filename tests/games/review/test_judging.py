"""A position's chances are those of `master`'s real play, so that luck averages nothing."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from games.arena.guests import PLAYERS
from games.bots import master
from games.bots.odds import rolls
from games.engine.commands import Call, Cancel, Exact, PlaceBid
from games.review import judging, playouts
from games.review.chances import chance_after, chances_before
from games.review.coverage import covers
from games.review.judging import judge
from games.review.playouts import play_out
from games.review.reading import read
from games.review.shapes import ERRORS
from games.review.summary import summarise
from games.review.turns import turns_of
from games.review.verdicts import verdict
from games.review.wording import sentence
from languages.current import speaking
from tests.games.engine.choices import PLAYABLE
from tests.games.engine.tables import dealt, table
from tests.support.played import ended_rounds

cached_verdict, policy = cache(verdict), cache(master.policy)


def endings(game, choose, chance=1.0):
    """Yield each way that the round can go, with its chance, unless that is next to nothing."""
    if game.state.over or game.state.round.number > 1:
        yield game, chance
        return
    for move, share in choose(game.view).items():
        if chance * share > 1e-5:
            yield from endings(game.move(move), choose, chance * share)


def final_chance(game, seat):
    return game.state.winner == seat if game.state.over else chances_before(game.state)[seat]


@pytest.mark.parametrize(
    ("preset", "name", "seat", "dice"),
    [
        ("classic", "doubter", 0, (2, 1)),
        ("classic", "honest", 1, (2, 1)),
        ("common", "normal", 0, (1, 1)),
        ("common", "bluffer", 1, (1, 1)),
    ],
)
def test_over_every_deal_luck_averages_nothing_against_master(preset, name, seat, dice):
    def choose(view):
        if view.seat == seat:
            return {PLAYERS[name](view, Random(str(view.hand))): 1}
        return policy(view)

    luck = loss = blamed = 0
    for hands in product(*map(rolls, dice)):
        start = table(hands, preset=preset)
        rolled = np.prod([rolls(len(hand))[hand] for hand in hands])
        for game, chance in endings(start, choose, rolled):
            game = game if game.state.over else game.apply(Cancel())
            rounds = ended_rounds(start.state, game.log)
            moves = [cached_verdict(turn, (1 - seat,)) for turn in turns_of(rounds[0])]
            seats = summarise(rounds, moves, game.state.winner)["seats"]
            blamed += chance * sum(seats[1 - seat]["grades"][grade] for grade in ERRORS)
            luck += chance * seats[seat]["luck"]
            loss += chance * seats[seat]["loss"]
    assert blamed < 0.005 < loss
    assert luck == pytest.approx(0, abs=0.001)


@pytest.mark.parametrize(
    "rules", [{}, {"preset": "perudo"}, {"exact": "spot_on", "penalty": "difference"}], ids=str
)
def test_playouts_average_what_master_really_does(rules):
    hands = [(4,), (2, 4), (1,)]
    game = table(hands, **rules)
    bid, reading = PlaceBid(1, 4), read(game.view)
    for seat in (1, 2):
        reading.hands[seat][:] = [hand == hands[seat] for hand in rolls(len(hands[seat]))]
    real = sum(p * final_chance(end, 0) for end, p in endings(game.move(bid), policy))
    assert play_out(reading, {bid: 15})[bid].chance == pytest.approx(real, abs=0.015)


@pytest.mark.parametrize(("preset", "dice"), [("classic", 2), ("common", 1)])
def test_a_tables_chances_are_the_engines_over_the_hands_that_bid_so(preset, dice):
    deals = [(table([hand, [4]], preset=preset), p) for hand, p in rolls(dice).items()]
    openings = policy(deals[2][0].view)
    bid = max(openings, key=openings.get)
    deals = [(game.move(bid), p * policy(game.view).get(bid, 0)) for game, p in deals]
    view, total = deals[0][0].view, sum(p for _, p in deals)
    expected = {
        move: sum(
            chance * final_chance(end, 1)
            for game, p in deals
            for end, chance in endings(game.move(move), policy, p / total)
        )
        for move in view.legal.moves()
    }
    assert judge(view).chances == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("seed", range(12))
def test_the_judgement_is_sound_wherever_play_goes(seed):
    rng = Random(seed)
    game = dealt(rng.choice([2, 2, 3, 10]), seed=rng.randbytes(32), **rng.choice(PLAYABLE))
    for _ in range(6):
        if game.state.over:
            break
        move = rng.choice([*policy(game.view), rng.choice(list(game.legal.moves()))])
        judgement = judge(game.view, [move])
        assert bool(judgement) == covers(game.view)
        if judgement:
            found = judgement.verdict(move)
            assert 0 <= found.loss <= found.chance_before <= 1
            assert not any(judgement.verdict(each).loss for each in judgement.advice)
        game = game.move(move)


@pytest.mark.parametrize("ending", [Call(), Exact()], ids=str)
@pytest.mark.parametrize(
    "rules",
    [{"exact": "calza"}, {"exact": "spot_on", "penalty": "difference", "opener_rule": "winner"}],
    ids=str,
)
def test_the_chance_after_a_reveal_is_the_charts_next_point(rules, ending):
    for quantity in range(1, 6):
        game = table([[4, 2], [4, 1], [6]], **rules).bid(quantity, 4)
        chance = chance_after(game.view, ending, by=1, bidder=0, spare=3 - quantity)
        assert chance == pytest.approx(final_chance(game.move(ending), 1))


@pytest.mark.parametrize("seats", [2, 3])
def test_every_legal_move_has_a_chance_and_a_reason_in_each_language(seats, monkeypatch):
    monkeypatch.setattr(playouts, "PLAYOUTS", 30)
    game, rng = table([[2, 4], [1, 5], [3]][:seats], preset="perudo"), Random(seats)
    while game.state.round.number == 1:
        judgement = judge(game.view)
        assert judgement.chances.keys() == set(game.legal.moves())
        for move in judgement.chances:
            found = judgement.verdict(move)
            assert 0 <= found.chance_after <= found.chance_before <= 1
            said = set()
            for language in ("en", "es", "zh-Hans"):
                with speaking(language):
                    said.add(sentence(found.why))
            assert len(said) == 3
            assert "{" not in "".join(said)
        game = game.move(master.choose(game.view, rng))


def test_a_loss_within_the_noise_is_no_error(monkeypatch):
    view, rash = table([[2, 3, 3, 5, 6]] * 3).view, PlaceBid(15, 4)
    assert judge(view, [rash]).verdict(rash).grade == "blunder"
    monkeypatch.setattr(judging, "CLEAR", 1000)
    assert judge(view, [rash]).verdict(rash).grade == "good"


@pytest.mark.parametrize(
    ("hand", "quantities", "move", "said"),
    [
        ([2, 3], [], PlaceBid(3, 6), "With no sixes in hand, 3 of the other 3 dice had to match."),
        (
            [1, 3],
            [],
            PlaceBid(4, 6),
            "With 1 six (counting wild dice) in hand, 3 of the other 3 dice had to match.",
        ),
        (
            [2, 3],
            [],
            PlaceBid(4, 6),
            "This hand was 4 short of 4 sixes, and there were only 3 other dice.",
        ),
        ([6, 6], [1, 2], Call(), "With 2 sixes in hand, a bid of 2 sixes was sure to be true."),
        (
            [2, 3],
            [1, 4],
            PlaceBid(5, 6),
            "A call was sure to win, as there were too few other dice to reach 4 sixes.",
        ),
    ],
)
def test_an_error_is_explained_by_the_dice(hand, quantities, move, said):
    game = table([hand, [1, 4, 6]])
    for quantity in quantities:
        game = game.bid(quantity, 6)
    found = judge(game.view, [move]).verdict(move)
    assert found.grade in ERRORS
    assert sentence(found.why) == said
