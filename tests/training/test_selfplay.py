"""The trainer plays the engine's game, follows the true slope, and can be stopped."""

from dataclasses import fields
from functools import partial
from random import Random

import numpy as np
import pytest

from games.bots.master import boxed, network
from games.bots.master.features import features_of
from games.bots.master.positions import positions_of, traits_of
from games.engine.commands import Call, Exact, PlaceBid
from games.engine.rules import as_data
from tests.games.engine.tables import dealt
from training.selfplay import learning, run, tables, whole_games
from training.selfplay.boxed_rounds import BoxedRounds
from training.selfplay.rounds import Rounds, Tables, rewards


def mirror(state):
    """The trainer's copy of a round that has just been dealt, and the seats in its order."""
    seats, opener = len(state.seats), state.round.opener
    order = [s % seats for s in range(opener, opener + seats) if state.seats[s % seats].dice_count]
    hands = [state.round.hands[seat] for seat in order] + [()] * (10 - len(order))
    columns = (
        traits_of(state.rules),
        state.rules.dice,
        list(map(len, hands)),
        state.round.palifico,
    )
    rounds = Rounds(Tables(*(np.array([each]) for each in columns)), np.random.default_rng(0))
    rounds.hands[0] = [[hand.count(face) for face in range(1, 7)] for hand in hands]
    counts = rounds.hands[0].sum(0)
    rounds.counts[0] = counts + counts[0] * state.ones_wild * (np.arange(6) > 0)
    return rounds, order


@pytest.mark.parametrize("seed", range(40))
def test_the_trainers_rounds_are_the_engines(seed):
    rng = Random(seed)
    rules = rng.choice(tables.rule_sets(tables.ANY)[0])
    game = dealt(rng.choice([2, 3, 3, 4]), seed=rng.randbytes(32), **as_data(rules))
    while not game.state.over:
        (rounds, order), before = mirror(game.state), game.state
        while True:
            own, engines = rounds.positions(), positions_of([game.view])
            for field in fields(own):
                assert np.array_equal(getattr(own, field.name), getattr(engines, field.name)), field
            least = [PlaceBid(span.min, span.face) for span in game.view.legal.bids]
            move = rng.choice([*least, *list(game.view.legal.moves())[-2:]])
            game = game.move(move)
            if not isinstance(move, PlaceBid):
                break
            rounds.bid(np.array([True]), np.array([move.quantity]), np.array([move.face - 1]))
        lost = [before.seats[s].dice_count - game.state.seats[s].dice_count for s in order]
        assert rounds.losses()[0, [Call(), Exact()].index(move), : len(order)].tolist() == lost


@pytest.mark.parametrize("seed", range(10))
def test_the_trainers_boxed_rounds_are_the_engines(seed):
    rng = Random(seed)
    game = dealt(2, seed=rng.randbytes(32), preset="boxed")
    while not game.state.over:
        rounds, before = BoxedRounds(1, np.random.default_rng(0)), game.state
        order = [before.round.opener, 1 - before.round.opener]
        rounds.dice[0] = [before.seats[seat].dice_count for seat in order]
        while True:
            hidden = [game.state.round.hidden(seat) for seat in order]
            rounds.hidden[0] = [[dice.count(face) for face in range(1, 7)] for dice in hidden]
            own, engines, seen = rounds.turns(), boxed.turn_of(game.view), rounds.seen()
            for field in fields(own):
                assert np.array_equal(getattr(own, field.name), getattr(engines, field.name)), field
            index = rng.choice(np.flatnonzero(seen.allowed[0]).tolist())
            game = game.move(move := boxed.move_of(own, seen, index))
            if move == Call():
                break
            rounds.make(seen, np.array([index]))
        lost = [before.seats[s].dice_count - game.state.seats[s].dice_count for s in order]
        assert rounds.losses()[0].tolist() == lost


def test_the_gradients_are_the_true_slope():
    lots = np.random.default_rng(1)
    rounds = Rounds(tables.games_under_way(8, lots), lots)
    rounds.bid(np.ones(8, bool), np.ones(8, int), lots.integers(1, 6, 8))
    seen = features_of(rounds.positions())
    weights = {
        n: lots.normal(0, 0.1, w.shape) for n, w in learning.first_weights(seen, lots, 16).items()
    }

    def outputs(weights):
        layers = network.run(weights, seen)
        return layers.logits, layers.worth, layers.truth

    slopes = tuple(lots.normal(size=each.shape) for each in outputs(weights))
    gradients = learning.gradients(weights, seen, network.run(weights, seen), slopes)
    assert gradients.keys() == weights.keys()
    for name, values in weights.items():
        way = lots.normal(size=values.shape)
        up, down = (outputs(weights | {name: values + step * way}) for step in (1e-7, -1e-7))
        rise = sum(((a - b) * slope).sum() for a, b, slope in zip(up, down, slopes, strict=True))
        assert rise / 2e-7 == pytest.approx((gradients[name] * way).sum(), rel=1e-3), name


def test_a_round_is_worth_minus_one_to_its_loser_and_one_to_the_rest():
    losses = np.array([[[1, 0, 0, 0]], [[0, 1, 0, 0]]])
    worth = rewards(losses, np.array([2, 4]))
    assert worth[0, 0, :2].tolist() == [-1, 1] and worth[1, 0].tolist() == [1, -1, 1, 1]


def test_a_run_that_is_stopped_ends_as_one_that_was_not(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ROUNDS_IN_A_PASS", 20)
    monkeypatch.setattr(run, "SAVE_EVERY", 2)
    (tmp_path / "whole").mkdir()
    course = run.ANY_TABLE._replace(passes=4)
    whole, one_pass, made = run.train(course, 5, tmp_path / "whole"), run._pass, []

    def stop_once_at_the_fourth(learner, *args, **options):
        made.append(learner.passes)
        if made == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        one_pass(learner, *args, **options)

    monkeypatch.setattr(run, "_pass", stop_once_at_the_fourth)
    with pytest.raises(KeyboardInterrupt):
        run.train(course, 5, tmp_path)
    resumed = run.train(course, 5, tmp_path)
    assert made == [0, 1, 2, 3, 2, 3]
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_the_fit_finds_that_more_dice_win_more(monkeypatch):
    from games.bots.master import chances, general

    monkeypatch.setattr(whole_games, "GAMES_IN_A_BATCH", 60)
    small = partial(tables.new_games, mix=tables.ANY._replace(seats=(70, 30)))
    monkeypatch.setattr(tables, "new_games", small)
    terms = whole_games.fit(general.load(general.CROWDS_FILE), seed=1, batches=1)
    dice = np.array([[2, 5] + [0] * 8])
    few, many = (chances.features(np.array([traits_of(dealt(2).state.rules)]), dice) @ terms)[0, :2]
    assert many > few + 0.5
