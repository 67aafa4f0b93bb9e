"""Which habits the progress page finds in strategies whose habits are known.

Run it with `python -m benchmarks.habits`. It needs no server, and every game is seeded.
"""

import argparse
from collections import Counter
from dataclasses import replace
from random import Random
from uuid import UUID

from benchmarks.calibration import play
from coach import habits
from games.arena.guests import PLAYERS
from games.arena.matches import opening
from games.bots import master, normal
from games.engine.commands import Call, Move, PlaceBid
from games.engine.rules import PRESETS, Rules
from games.engine.views import TurnView
from games.review.turns import turns_of
from games.review.verdicts import verdict
from tests.support.played import ended_rounds


def trusting(view: TurnView, rng: Random) -> Move:
    """Play as `master` does, but call only when no raise is left."""
    move = master.choose(view, rng)
    return (normal.best_raise(view) or move) if move == Call() else move


def overbidder(view: TurnView, rng: Random) -> Move:
    """Play as `master` does, but add two to a bid on a face in hand."""
    move = master.choose(view, rng)
    if isinstance(move, PlaceBid) and move.face in view.hand:
        return replace(move, quantity=min(move.quantity + 2, view.dice_in_play))
    return move


STRATEGIES = {**PLAYERS, "trusting": trusting, "overbidder": overbidder}
# What each must be told. Its other habit may be true as well, but `master` has none.
KNOWN = {
    "doubter": "never_bluffs",
    "honest": "calls_too_soon",
    "bluffer": "bluffs_badly",
    "trusting": "calls_too_late",
    "overbidder": "overbids",
    "master": None,
}


def reviewed(name: str, rules: Rules, numbers: range) -> dict[UUID, habits.OwnMoves]:
    """Play games against `master`, and grade the strategy's own moves."""
    games = {}
    for number in numbers:
        dealt = opening(2, rules=rules, seed=1, number=number)
        log, _ = play(STRATEGIES[name], dealt, Random(number))
        turns = (turn for each in ended_rounds(dealt, log) for turn in turns_of(each))
        moves = (verdict(turn, masters=[1]) for turn in turns if turn.view.seat == 0)
        games[UUID(int=number)] = habits.graded(moves, 0)
    return games


def measure(name: str, rules: Rules, count: int) -> bool:
    games = reviewed(name, rules, range(count))
    found = habits.costliest(games)
    told = [f"{h['habit']} ({h['cost']:.1%} a game, in {h['shown_in']})" for h in found]
    print(f"{name:<11}from all {count}: {', '.join(told) or 'none'}")
    each, size = list(games.items()), habits.GAMES_NEEDED
    sets = [dict(each[start : start + size]) for start in range(0, count - size + 1, size)]
    named = Counter(h["habit"] for few in sets for h in habits.costliest(few))
    told = [f"{code} in {times}" for code, times in named.most_common()]
    print(f"{'':<11}from {len(sets)} sets of {size}: {', '.join(told) or 'none'}", flush=True)
    return KNOWN[name] in [h["habit"] for h in found] if KNOWN[name] else not (found or named)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.habits", description=__doc__)
    parser.add_argument("--bots", nargs="+", choices=KNOWN, default=list(KNOWN))
    parser.add_argument("--preset", choices=PRESETS, default="classic")
    parser.add_argument("--games", type=int, default=50, help="for each bot; default: 50")
    given = parser.parse_args()
    if given.games < habits.GAMES_NEEDED:
        parser.error(f"give at least {habits.GAMES_NEEDED} games")
    rules = PRESETS[given.preset].rules
    wrong = [name for name in given.bots if not measure(name, rules, given.games)]
    raise SystemExit(f"Misjudged: {', '.join(wrong)}." if wrong else 0)
