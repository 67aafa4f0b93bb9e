"""How far a review can be trusted: what it predicts of bots' games, against what happened.

Run it with `python -m benchmarks.calibration`. It needs no server, and every game is seeded.
"""

import argparse
import time
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev

from games.arena.guests import PLAYERS
from games.arena.matches import Z_95, opening
from games.bots import master
from games.bots.levels import Strategy
from games.bots.odds import chance_true
from games.engine.commands import Call, Move, PlaceBid, Play
from games.engine.events import Event
from games.engine.play import apply
from games.engine.rules import PRESETS
from games.engine.state import State
from games.engine.views import TurnView, turn_view
from games.review.shapes import ERRORS, GameReview
from games.review.summary import summarise
from games.review.turns import turns_of
from games.review.verdicts import verdict
from tests.support.played import ended_rounds

# Play alone should predict a win rate to within this.
GOAL = 0.05
# One review in so many judges every seat, and is timed.
WHOLE_EVERY = 5


def binomial(view: TurnView, rng: Random) -> Move:
    """Call or make the least raise on a face, whichever is likeliest to be right."""
    right: dict[Move, float] = {
        PlaceBid(span.min, span.face): float(chance_true(view, span.min, span.face))
        for span in view.legal.bids
    }
    if bid := view.standing:
        right[Call()] = 1 - float(chance_true(view, bid.quantity, bid.face, bid.pure))
    return max(right, key=lambda move: (right[move], rng.random()))


STRATEGIES = {**PLAYERS, "binomial": binomial}


def play(strategy: Strategy, state: State, rng: Random) -> tuple[list[Event], int | None]:
    """The strategy has seat 0, and `master` has the rest."""
    log = []
    while (seat := state.to_move) is not None:
        move = (master.choose if seat else strategy)(turn_view(state), rng)
        state, events = apply(state, Play(seat, move))
        log += events
    return log, state.winner


def review(dealt: State, log: list[Event], winner: int | None, *, whole: bool) -> GameReview:
    """`master`'s moves give up next to nothing, so they are judged only for a `whole` review."""
    rounds = ended_rounds(dealt, log)
    turns = (turn for each in rounds for turn in turns_of(each))
    masters = range(1, len(dealt.seats))
    moves = [verdict(turn, masters) for turn in turns if whole or turn.view.seat == 0]
    return summarise(rounds, moves, winner)


def measure(name: str, preset: str, *, seats: int, games: int, reviews: int) -> bool:
    """Wins vary much more than predictions do, so more games are played than are reviewed."""
    wins, found, seconds = [], [], []
    for number in range(games):
        dealt = opening(seats, rules=PRESETS[preset].rules, seed=1, number=number)
        log, winner = play(STRATEGIES[name], dealt, Random(number))
        wins.append(float(winner == 0))
        if number < reviews:
            began, whole = time.process_time(), number % WHOLE_EVERY == 0
            found.append(review(dealt, log, winner, whole=whole))
            seconds += [time.process_time() - began] * whole
    own = [each["seats"][0] for each in found]
    by_play = [seat["start"] - seat["loss"] + seat["gifts"] for seat in own]
    gap = fmean(wins) - fmean(by_play)
    reach = Z_95 * hypot(*(stdev(each) / sqrt(len(each)) for each in (wins, by_play)))
    masters = [move for each in found for move in each["moves"] if move["seat"]]
    print(
        f"{preset:<8}{name:<9}{fmean(seat['loss'] for seat in own):>7.1%}"
        f"{fmean(seat['gifts'] for seat in own):>+7.1%}{fmean(by_play):>10.1%}{fmean(wins):>7.1%}"
        f"{gap:>+7.1%} ± {reach:.1%}{sum(move['grade'] in ERRORS for move in masters):>7}"
        f" of {len(masters):<7,}{fmean(seconds):>7.2f} s",
        flush=True,
    )
    return abs(gap) <= GOAL


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--bots", nargs="+", choices=STRATEGIES, default=list(STRATEGIES))
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=["classic", "common"])
    parser.add_argument("--seats", type=int, choices=range(2, 11), default=2)
    parser.add_argument("--games", type=int, default=4000, help="for each bot; default: 4000")
    parser.add_argument("--reviews", type=int, default=400, help="of those games; default: 400")
    given = parser.parse_args()
    if min(given.games, given.reviews) < 2:
        parser.error("give at least 2 games and 2 reviews")
    print("Rules   Bot       Errors  Gifts Predicted    Won    Gap         Master erred     Review")
    met = [
        measure(name, preset, seats=given.seats, games=given.games, reviews=given.reviews)
        for preset in given.presets
        for name in given.bots
    ]
    raise SystemExit(0 if all(met) else f"A gap is over {GOAL:.0%}.")
