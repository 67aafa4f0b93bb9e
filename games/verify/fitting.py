"""Which other rules to try on a log, to learn whether its play settles each option.

There are millions of mixes. But one option can stand in for another only if the two are tied, by a
refused mix or by deciding the same thing, so each group of tied options is tried by itself.
"""

from collections.abc import Iterator
from itertools import product

from games.engine.rules import CONFLICTS, OPTIONS

# Options that decide the same thing: which bids are legal, and what a call costs.
SAME_EFFECT = (("ones", "bid_order", "last_die"), ("penalty", "callers"))


def changes_to_try() -> Iterator[dict[str, int | str]]:
    """Yield every choice of values for each group of tied options."""
    for group in _groups():
        for values in product(*(OPTIONS[name].values for name in group)):
            yield dict(zip(group, values, strict=True))


def _groups() -> list[list[str]]:
    groups = [[name] for name in OPTIONS]
    for tied in (*SAME_EFFECT, *(conflict.options for conflict in CONFLICTS)):
        apart = [group for group in groups if set(group).isdisjoint(tied)]
        groups = [*apart, [name for group in groups if group not in apart for name in group]]
    return groups
