"""Rules drawn from the engine's table, so that tests take in a new option or value unedited."""

import random
from itertools import combinations, count, islice, product

from games.engine.rules import CLASSIC, CONFLICTS, OPTIONS, PRESETS, Rules
from games.words.refusals import BY_REASON


def _playable(mix):
    rules = Rules(**mix)
    return not any(conflict.applies_to(rules) for conflict in CONFLICTS)


def _random_mix(chance):
    """Leaning to classic values, or else those that many others refuse would hardly appear."""
    return {
        name: getattr(CLASSIC, name) if chance.random() < 0.3 else chance.choice([*option.values])
        for name, option in OPTIONS.items()
    }


# The presets and a fixed sample of the rest. There are millions of mixes, so never walk them all.
PLAYABLE = [
    *({name: getattr(each.rules, name) for name in OPTIONS} for each in PRESETS.values()),
    *islice(filter(_playable, (_random_mix(random.Random(seed)) for seed in count())), 500),
]


def nearest(name, value):
    """The fewest changes to classic that give an option this value."""
    wanted = {} if value == getattr(CLASSIC, name) else {name: value}
    others = [other for other in OPTIONS if other != name]
    mixes = (
        wanted | dict(zip(names, values, strict=True))
        for size in range(len(OPTIONS))
        for names in combinations(others, size)
        for values in product(*(OPTIONS[other].values for other in names))
    )
    return next(filter(_playable, mixes))


# One set of options for each value that is not classic, by a name fit for a test's id.
HOUSE_RULES = {
    f"{name}={value}": nearest(name, value)
    for name, option in OPTIONS.items()
    for value in option.values
    if value != getattr(CLASSIC, name)
}


def _refused(conflict, values):
    """These values, with whatever else they need so that no other conflict is named instead."""
    mix = dict(zip(conflict.options, values, strict=True))
    if next(each for each in CONFLICTS if each.applies_to(Rules(**mix))) is conflict:
        return mix
    return {key: value for pair in mix.items() for key, value in nearest(*pair).items()} | mix


# Each refused combination, with its reason.
REFUSED = [
    (_refused(conflict, values), str(BY_REASON[conflict.reason]))
    for conflict in CONFLICTS
    for values in product(*conflict.options.values())
]
