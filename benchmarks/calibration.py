"""How far a review can be trusted: what it predicts of bots' games, against what happened.

Run it with `python -m benchmarks.calibration`. It needs no server, and every game is seeded.
"""

import argparse
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.arena.matches import Z_95, opening
from games.bots.levels import LEVELS
from games.engine.commands import Play
from games.engine.play import apply
from games.engine.rules import PRESETS
from games.engine.views import turn_view
from games.review.shapes import SeatReview
from games.review.summary import summarise
from games.review.turns import turns_of
from games.review.verdicts import verdict
from tests.support.played import ended_rounds

# Each group is tables, whose first seat is the one reported on.
GROUPS = {
    "Masters": ["master master", "master master master master"],
    "Weaker players, evenly matched": ["normal normal", "easy easy easy easy"],
    "Unevenly matched": ["easy master", "normal master", "hard master"],
}


class Forecast(NamedTuple):
    """For one live seat before one round."""

    review: float
    share_of_dice: float
    equal_shares: float
    won: bool


@dataclass
class Sample:
    forecasts: list[Forecast] = field(default_factory=list)
    first_seats: list[SeatReview] = field(default_factory=list)


def play(levels: list[str], number: int, sample: Sample) -> None:
    """The presets take turns."""
    rules = list(PRESETS.values())[number % len(PRESETS)].rules
    state = dealt = opening(len(levels), rules=rules, seed=1, number=number)
    rng, log = Random(number), []
    while (seat := state.to_move) is not None:
        state, events = apply(state, Play(seat, LEVELS[levels[seat]](turn_view(state), rng)))
        log += events
    rounds = ended_rounds(dealt, log)
    turns = (turn for each in rounds for turn in turns_of(each))
    # Master's own moves give up nothing, so time is not spent on them.
    moves = [verdict(turn) for turn in turns if levels[turn.view.seat] != "master"]
    review = summarise(rounds, moves, state.winner)
    sample.first_seats.append(review["seats"][0])
    for ended, chances in zip(rounds, review["chances"], strict=True):
        dice = {seat: len(hand) for seat, hand in enumerate(ended.dealt.round.hands) if hand}
        sample.forecasts += [
            Forecast(
                chances["seats"][seat],
                held / sum(dice.values()),
                1 / len(dice),
                seat == state.winner,
            )
            for seat, held in dice.items()
        ]


def show_forecasts(forecasts: list[Forecast]) -> None:
    print("  Decile  Predicted     Won  Forecasts")
    for decile in range(10):
        if held := [each for each in forecasts if min(int(each.review * 10), 9) == decile]:
            predicted, won = fmean(each.review for each in held), fmean(each.won for each in held)
            print(f"  {decile * 10:>5}%{predicted:>11.1%}{won:>8.1%}{len(held):>11,}")
    for name in Forecast._fields[:-1]:
        score = fmean((getattr(each, name) - each.won) ** 2 for each in forecasts)
        print(f"  Brier score of {name.replace('_', ' '):<14}{score:.4f}")


def show_first_seat(table: str, seats: list[SeatReview]) -> None:
    """If the losses are right, luck averages out, and play alone predicts the wins."""
    by_play = fmean(seat["start"] - seat["loss"] + seat["gifts"] for seat in seats)
    luck = [seat["luck"] for seat in seats]
    reach = Z_95 * stdev(luck) / sqrt(len(luck))
    print(
        f"  {table}: the first gave up {fmean(seat['loss'] for seat in seats):.1%} a game,"
        f" so should win {by_play:.1%}, and won {fmean(seat['end'] for seat in seats):.1%}"
        f" (luck {fmean(luck):+.1%} ± {reach:.1%})",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="at each table; default: 600")
    games = parser.parse_args().games
    if games < 2:
        parser.error("give at least 2 games")
    for group, tables in GROUPS.items():
        print(f"\n{group}")
        forecasts = []
        for table in tables:
            sample = Sample()
            for number in range(games):
                play(table.split(), number, sample)
            show_first_seat(table, sample.first_seats)
            forecasts += sample.forecasts
        show_forecasts(forecasts)
