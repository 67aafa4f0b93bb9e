"""Counts the turns of games between bots, and fits the table in games/arena/lengths.py to them.

Run it with `python -m benchmarks.lengths`. It needs no server. The terms that the table already
has are kept, so delete any that should be measured again.
"""

from contextlib import suppress
from math import exp, log, prod
from pprint import pprint
from random import Random
from statistics import linear_regression, quantiles

from games.arena.lengths import TERMS, Term, Terms, term_of
from games.arena.matches import play_match
from games.bots.levels import LEVELS
from games.engine.rules import MAX_SEATS, MIN_SEATS, OPTIONS, PRESETS, BadRules, Rules, resolve

FITTED, HELD_OUT, PASSES = 360, 60, 40
# The chance that a table draws an option afresh, in place of its preset's value.
REDRAWN = 0.3

Sample = tuple[int, Rules, float]


def expected_turns(seats: int, rules: Rules, terms: Terms = TERMS) -> float:
    chosen = (term_of(name, getattr(rules, name), terms) for name in terms)
    return float(prod(factor * (seats * rules.dice) ** power for factor, power in chosen))


def mean_turns(seats: int, rules: Rules, *, games: int, seed: int) -> float:
    scores = play_match([LEVELS["normal"]] * seats, rules=rules, seed=seed, games=range(games))
    return sum(score.decisions for score in scores) / games


def sample(number: int) -> Sample:
    """A table near a preset. Small ones are played more often, as they vary more and cost less."""
    rng = Random(number)
    seats = min(rng.randint(MIN_SEATS, MAX_SEATS) for _ in range(2))
    preset = rng.choice([*PRESETS])
    while True:
        # Every other table is the preset itself, as most real ones are.
        redrawn = [name for name in OPTIONS if number % 2 and rng.random() < REDRAWN]
        with suppress(BadRules):
            rules = resolve(
                preset, **{name: rng.choice([*OPTIONS[name].values]) for name in redrawn}
            )
            games = max(2, 80 // (seats * rules.dice))
            return seats, rules, mean_turns(seats, rules, games=games, seed=number)


def fit(samples: list[Sample]) -> Terms:
    """Each missing term in turn takes up what the others leave unexplained."""
    terms = {
        name: {value: TERMS.get(name, {}).get(value, Term(1, 0)) for value in option.values}
        for name, option in OPTIONS.items()
    }
    for _ in range(PASSES):
        for name, values in terms.items():
            for value, (factor, power) in values.items():
                if value in TERMS.get(name, {}):
                    continue
                own = [each for each in samples if getattr(each[1], name) == value]
                slope, intercept = linear_regression(
                    [log(seats * rules.dice) for seats, rules, _ in own],
                    [
                        log(turns / expected_turns(seats, rules, terms))
                        for seats, rules, turns in own
                    ],
                )
                values[value] = Term(factor * exp(intercept), power + slope)
    return {
        name: {value: Term(round(f, 3), round(p, 3)) for value, (f, p) in values.items()}
        for name, values in terms.items()
    }


if __name__ == "__main__":
    samples = [sample(number) for number in range(FITTED + HELD_OUT)]
    terms = fit(samples[:FITTED])
    pprint(terms, width=96, sort_dicts=False)
    errors = [abs(expected_turns(s, r, terms) / turns - 1) for s, r, turns in samples[FITTED:]]
    deciles = quantiles(errors, n=10)
    print(
        f"Error on {HELD_OUT} other tables: median {deciles[4]:.0%}, 9 in 10 under {deciles[8]:.0%}"
    )
