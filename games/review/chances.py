"""Each seat's chance of winning the game, between one round and the next deal."""

from collections.abc import Sequence
from functools import lru_cache
from math import factorial

import numpy as np
from numpy.polynomial import Polynomial

from games.bots.master.chances import win_chances
from games.bots.master.tables import opener_wins
from games.engine.commands import Call, Move
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.views import TurnView


def chances_before(dealt: State) -> list[float]:
    return _chances(dealt.rules, tuple(seat.stake for seat in dealt.seats), dealt.round.opener)


def chance_after(view: TurnView, ending: Move, *, by: int, bidder: int, spare: int) -> float:
    """Return the viewer's chance once a call or an exact has found `spare` dice above the bid."""
    rules, stakes, opener = view.rules, list(view.lives or view.dice_counts), by
    if ending == Call():
        winner, loser = (bidder, by) if spare >= 0 else (by, bidder)
        stakes[loser] -= 1 if rules.penalty == "one" else max(abs(spare), 1)
        opener = winner if rules.opener == "winner" else loser
    elif spare:
        stakes[by] -= 1
    elif rules.exact == "spot_on":
        stakes = [stake - (seat != by) for seat, stake in enumerate(stakes)]
    else:
        stakes[by] = min(stakes[by] + 1, rules.dice)
    return _chances(rules, tuple(max(stake, 0) for stake in stakes), opener)[view.seat]


def if_round_lost(view: TurnView, rival: int) -> float:
    return chance_after(view, Call(), by=view.seat, bidder=rival, spare=0)


def if_round_won(view: TurnView, rival: int) -> float:
    return chance_after(view, Call(), by=view.seat, bidder=rival, spare=-1)


@lru_cache(maxsize=4096)
def _chances(rules: Rules, stakes: tuple[int, ...], opener: int) -> list[float]:
    live = [seat for seat, stake in enumerate(stakes) if stake]
    if len(live) == 1:
        return [float(stake > 0) for stake in stakes]
    if not rules.lives:
        return win_chances(rules, stakes, opener)
    wins = opener_wins(rules, (rules.dice, rules.dice)) if len(live) == 2 else None
    if wins is None:
        return chances_by_lives(stakes)
    chances = np.zeros(len(stakes))
    for loser, winner in (live, live[::-1]):
        left = tuple(stake - (seat == loser) for seat, stake in enumerate(stakes))
        then = _chances(rules, left, winner if rules.opener == "winner" else loser)
        chances += np.multiply(then, wins if winner == opener else 1 - wins)
    return list(map(float, chances))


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
