"""The tables to practise at: mostly the presets and few seats, but other rules and any size."""

from contextlib import suppress
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from games.bots.master.positions import Array, traits_of
from games.engine.rules import MIN_SEATS, PRESETS, BadRules, Rules, resolve
from training.selfplay.rounds import SEAT, Tables

PALIFICO_SHARE = 0.15
# The options that `Rounds` can play. Every other stays classic.
PRACTISED: dict[str, tuple[int | str, ...]] = {
    "dice": (1, 2, 3, 4, 5, 6),
    "ones": ("wild", "plain", "aces", "high"),
    "bid_order": ("face_first", "quantity_first", "neither_falls"),
    "last_die": ("face_lock", "palifico", "none"),
    "exact": ("off", "calza", "spot_on"),
    "penalty": ("one", "difference"),
    "opener": ("loser", "winner"),
}


class Mix(NamedTuple):
    """How often to draw each kind of table, in percent. Other rules share what presets leave."""

    presets: tuple[tuple[str, float], ...]
    # From two seats up. A large table's round is long, so it gives more turns than this suggests.
    seats: tuple[float, ...]


ANY = Mix((("classic", 36), ("common", 32), ("perudo", 8)), (58, 16, 16, 3, 2.5, 1.5, 1, 1, 1))
# Two players under `classic` or `common` have tables, unless they start with six dice.
DUELS = Mix((("classic", 8), ("common", 14), ("perudo", 28)), (100,))
# `common` allows the most sequences of bids, and so takes the longest to learn.
CROWDS = Mix(
    (("classic", 24), ("common", 52), ("perudo", 6)), (0, 38, 44, 7, 4, 2.5, 1.5, 1.5, 1.5)
)


@cache
def rule_sets(mix: Mix) -> tuple[list[Rules], Array]:
    """Every one that can be played, and how often to draw it."""
    mixes = []
    for values in product(*PRACTISED.values()):
        with suppress(BadRules):
            mixes.append(resolve("classic", **dict(zip(PRACTISED, values, strict=True))))
    shares = [share / 100 for _, share in mix.presets]
    rest = (1 - sum(shares)) / len(mixes)
    presets = [PRESETS[name].rules for name, _ in mix.presets]
    return presets + mixes, np.array([*shares, *[rest] * len(mixes)])


@cache
def _columns(mix: Mix) -> tuple[Array, ...]:
    rows = [
        (traits_of(rules), rules.dice, rules.last_die == "palifico", rules.opener == "winner")
        for rules in rule_sets(mix)[0]
    ]
    return tuple(np.array(column) for column in zip(*rows, strict=True))


def new_games(count: int, lots: np.random.Generator, mix: Mix = ANY) -> tuple[Tables, Array, Array]:
    """With full hands. Also, for each: whether it has palifico, and whether the winner opens."""
    chosen = lots.choice(len(rule_sets(mix)[0]), count, p=rule_sets(mix)[1])
    traits, full_hand, has_palifico, winner_opens = (column[chosen] for column in _columns(mix))
    players = MIN_SEATS + lots.choice(len(mix.seats), count, p=np.array(mix.seats) / 100)
    dice = full_hand[:, None] * (players[:, None] > SEAT)
    return Tables(traits, full_hand, dice, np.zeros(count, bool)), has_palifico, winner_opens


def games_under_way(count: int, lots: np.random.Generator, mix: Mix = ANY) -> Tables:
    tables, has_palifico, _ = new_games(count, lots, mix)
    wear = lots.random((count, 1)) * 0.3 + 0.65
    kept = np.ceil(tables.dice * (1 - lots.random(tables.dice.shape)) ** wear).astype(int)
    palifico = has_palifico & (kept[:, 2] > 0) & (lots.random(count) < PALIFICO_SHARE)
    kept[palifico, 0] = 1
    return Tables(tables.traits, tables.full_hand, kept, palifico)
