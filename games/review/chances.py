"""Each seat's chance of winning the game, before a round is dealt."""

from collections.abc import Sequence
from math import factorial

import numpy as np
from numpy.polynomial import Polynomial

from games.bots.master.chances import win_chances
from games.engine.state import State


def chances_before(dealt: State) -> list[float]:
    stakes = [seat.stake for seat in dealt.seats]
    if dealt.rules.lives:
        return chances_by_lives(stakes)
    return win_chances(dealt.rules, stakes, dealt.round.opener)


def chances_by_lives(lives: Sequence[int]) -> list[float]:
    """Return each seat's chance of being the last one in, if each round's loser is drawn by lot.

    That is the same as each seat losing lives at random moments and at one rate. So this adds up,
    over time, the chance that a seat loses its last life just then, with all the others out.
    """
    times = np.arange(0.025, 40, 0.05)
    chances = [0.0] * len(lives)
    live = {seat: count for seat, count in enumerate(lives) if count}
    out_by = {
        seat: 1 - np.exp(-times) * Polynomial([1 / factorial(n) for n in range(count)])(times)
        for seat, count in live.items()
    }
    for seat, count in live.items():
        goes_out = np.exp(-times) * times ** (count - 1) / factorial(count - 1)
        others_out = np.prod([out_by[other] for other in live if other != seat], axis=0)
        chances[seat] = float((goes_out * others_out).sum())
    return [chance / sum(chances) for chance in chances]
