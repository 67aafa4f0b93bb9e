"""Rules drawn from the engine's table, so that tests take in a new option or value unedited."""

from itertools import product

from games.engine.rules import CLASSIC, CONFLICTS, OPTIONS, Rules

_MIXES = (
    dict(zip(OPTIONS, values, strict=True))
    for values in product(*(option.values for option in OPTIONS.values()))
)
PLAYABLE = [mix for mix in _MIXES if not any(c.applies_to(Rules(**mix)) for c in CONFLICTS)]


def _changes(mix):
    return {name: value for name, value in mix.items() if value != getattr(CLASSIC, name)}


def nearest(name, value):
    """The fewest changes to classic that give an option this value."""
    return min((_changes(mix) for mix in PLAYABLE if mix[name] == value), key=len)


# One set of options for each value that is not classic, by a name fit for a test's id.
HOUSE_RULES = {
    f"{name}={value}": nearest(name, value)
    for name, option in OPTIONS.items()
    for value in option.values
    if value != getattr(CLASSIC, name)
}

# Each refused combination, with its reason.
REFUSED = [
    (dict(zip(conflict.options, values, strict=True)), conflict.reason)
    for conflict in CONFLICTS
    for values in product(*conflict.options.values())
]
