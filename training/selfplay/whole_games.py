"""Fits the chances of winning to whole games that the trained network plays against itself."""

from dataclasses import replace

import numpy as np
from tqdm import tqdm

from games.bots.master import chances, general, network
from games.bots.master.positions import Array
from training.selfplay import experience, tables
from training.selfplay.rounds import SEAT, Rounds, Tables

BATCHES, GAMES_IN_A_BATCH = 8, 2500
# Of the rounds at large tables, which have many, only so many in each game are kept.
ROUNDS_KEPT = 8
NEWTON_STEPS, RIDGE = 6, 3.0


def fit(weights: network.Weights, seed: int, batches: int = BATCHES) -> Array:
    """The most likely terms, by Newton's method."""
    played = [
        _play(weights, np.random.default_rng([seed, 2, batch]))
        for batch in tqdm(range(batches), "Whole games", unit="batch")
    ]
    traits, dice, winners = (np.concatenate(column) for column in zip(*played, strict=True))
    facts = chances.features(traits, dice)
    terms, live = np.zeros(facts.shape[2]), dice > 0
    won = facts[np.arange(len(dice)), winners].sum(0, dtype=float)
    for _ in range(NEWTON_STEPS):
        shares = network.softmax(facts @ terms.astype(np.float32), live)
        expected = (shares[:, None] @ facts)[:, 0]
        spread = (facts[live] * shares[live, None]).T @ facts[live] - expected.T @ expected
        slope = won - expected.sum(0, dtype=float) - RIDGE * terms
        terms += np.linalg.solve(spread + RIDGE * np.eye(len(terms)), slope)
    return terms


def _play(weights: network.Weights, lots: np.random.Generator) -> tuple[Array, Array, Array]:
    """For each round: its rules, its dice, and which of its seats went on to win."""
    now, has_palifico, winner_opens = tables.new_games(GAMES_IN_A_BATCH, lots)
    share_kept = ROUNDS_KEPT / now.dice.sum(1)
    games, seats = np.arange(GAMES_IN_A_BATCH), np.tile(SEAT, (GAMES_IN_A_BATCH, 1))
    winners, been_on_one, starts = np.zeros_like(games), np.zeros_like(seats, bool), []
    while len(games):
        kept = lots.random(len(games)) < share_kept[games]
        starts.append((now.traits[kept], now.dice[kept], games[kept], seats[kept]))
        lost, openers = _play_round(weights, now, winner_opens[games], lots)
        dice = now.dice - lost
        order = np.argsort((SEAT - openers[:, None]) % len(SEAT) + 100 * (dice == 0), 1)
        newly_on_one = (dice == 1) & (lost > 0) & ~been_on_one
        palifico = newly_on_one[np.arange(len(games)), openers] & has_palifico[games]
        dice, seats, been_on_one = (
            np.take_along_axis(each, order, 1) for each in (dice, seats, been_on_one | newly_on_one)
        )
        winners[games], going = seats[:, 0], dice[:, 1] > 0
        now = replace(now, dice=dice, palifico=palifico & (dice[:, 2] > 0))
        now = Tables(now.traits[going], now.full_hand[going], now.dice[going], now.palifico[going])
        games, seats, been_on_one = games[going], seats[going], been_on_one[going]
    traits, dice, games, seats = (np.concatenate(column) for column in zip(*starts, strict=True))
    return traits, dice, (seats == winners[games, None]).argmax(1)


def _play_round(
    weights: network.Weights, now: Tables, winner_opens: Array, lots: np.random.Generator
) -> tuple[Array, Array]:
    """The dice that each seat loses, and who is to open next."""
    rounds = Rounds(now, lots)
    lost, openers = np.zeros_like(now.dice), np.zeros(len(now.dice), int)
    while len(rows := rounds.playing):
        seen = rounds.seen()
        policy = network.softmax(network.run(weights, seen).logits, seen.allowed)
        moves = experience.draw(general.without_rare(policy), lots)
        ended, movers = moves >= experience.CALL, rounds.movers
        losses = rounds.losses()[np.arange(len(rows)), np.maximum(moves - experience.CALL, 0)]
        bidders, losers = (movers - 1) % rounds.players[rows], losses.argmax(1)
        after_call = np.where(winner_opens[rows], movers + bidders - losers, losers)
        lost[rows[ended]] = losses[ended]
        openers[rows[ended]] = np.where(moves == experience.CALL, after_call, movers)[ended]
        rounds.make(seen, moves)
    return lost, openers
