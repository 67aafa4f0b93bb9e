"""How many turns a game takes, from games between `normal` bots."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine.rules import CLASSIC


class Term(NamedTuple):
    """One option's value multiplies the turns by `factor * dice_dealt ** power`."""

    factor: float
    power: float


Terms = Mapping[str, Mapping[int | str, Term]]

# From `python -m benchmarks.lengths`. It measures the values that are missing here.
TERMS: Terms = {
    "dice": {
        1: Term(0.893, 1.619),
        2: Term(1.046, 1.518),
        3: Term(0.974, 1.565),
        4: Term(1.132, 1.516),
        5: Term(1.311, 1.473),
        6: Term(1.048, 1.539),
    },
    "ones": {
        "wild": Term(0.945, 0.051),
        "plain": Term(0.922, -0.048),
        "aces": Term(0.844, 0.103),
        "high": Term(1.093, -0.002),
        "stars": Term(2.451, -0.25),
        "zhai": Term(0.976, 0.022),
    },
    "bid_order": {
        "face_first": Term(1.109, -0.05),
        "quantity_first": Term(0.891, 0.082),
        "neither_falls": Term(1.11, -0.079),
    },
    "last_die": {
        "face_lock": Term(0.809, 0.055),
        "palifico": Term(1.104, -0.046),
        "obligar": Term(1.28, -0.087),
        "none": Term(1.178, -0.033),
    },
    "exact": {
        "off": Term(1.0, -0.001),
        "calza": Term(1.009, -0.002),
        "spot_on": Term(0.993, 0.002),
    },
    "penalty": {
        "one": Term(0.827, 0.103),
        "difference": Term(1.167, -0.09),
        "boxed": Term(0.581, 0.023),
    },
    "opener": {"loser": Term(0.974, 0.006), "winner": Term(1.045, -0.011)},
    "callers": {
        "next": Term(1.0, 0.0),
        "anyone": Term(1.79, -0.191),
        "doubled": Term(0.967, -0.028),
    },
    "exact_callers": {
        "next": Term(1.0, 0.0),
        "anyone": Term(0.851, 0.04),
        "others": Term(1.071, -0.031),
    },
    "passing": {"off": Term(1.0, 0.0), "paso": Term(1.024, -0.014)},
    "direction": {"up": Term(1.0, 0.0), "opener": Term(0.998, 0.012)},
    "reroll": {"off": Term(1.0, 0.0), "show": Term(0.986, 0.076)},
    "opening": {"any": Term(1.0, 0.0), "players": Term(0.702, -0.167)},
    "patterns": {"off": Term(1.0, 0.0), "on": Term(0.527, 0.162)},
    "lives": {
        0: Term(1.0, 0.0),
        1: Term(0.193, 0.105),
        2: Term(0.539, -0.027),
        3: Term(1.523, -0.213),
        4: Term(4.253, -0.438),
        5: Term(5.976, -0.399),
        6: Term(15.954, -0.838),
    },
}


def term_of(option: str, value: int | str, terms: Terms = TERMS) -> Term:
    """Return the value's term, or else the classic value's, or else one with no effect."""
    measured = terms.get(option, {})
    return measured.get(value) or measured.get(getattr(CLASSIC, option)) or Term(1.0, 0.0)
