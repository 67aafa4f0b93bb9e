"""Each seat's chance of winning the game from the start of a round, if all play as `master`."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from games.bots.master import general, network
from games.bots.master.positions import Array, has, traits_of
from games.bots.master.tables import opener_wins
from games.engine.rules import MAX_SEATS, Rules

WEIGHTS_FILE = "chances.npz"
SEAT = np.arange(MAX_SEATS)


def features(traits: Array, dice: Array) -> Array:
    """Return each seat's dice and place in the order, multiplied by each fact about the table.

    `dice` is of the live seats from the opener, and then zeros.
    """
    players, total = (dice > 0).sum(1, keepdims=True), dice.sum(1, keepdims=True)
    order = (SEAT == 0, (SEAT == 1) & (players > 2), (players - 1 == SEAT) & (players > 2))
    of_seat = [
        np.log(np.maximum(dice, 1)),
        *(dice == count for count in range(1, 6)),
        *(np.broadcast_to(place, dice.shape) for place in order),
        (SEAT == 0) & (dice == 1),
    ]
    rules = (("bid_order", "face_first"), ("last_die", "face_lock"), ("penalty", "difference"))
    of_table = [
        *(np.ones_like(total), players == 2, 2 / players, 3 / total),
        *(has(traits, *trait)[:, None] for trait in (*rules, ("exact", "spot_on"))),
    ]
    seats = np.stack(of_seat, -1, dtype=np.float32)[..., None]
    table = np.stack(of_table, -1, dtype=np.float32)[:, :, None]
    return (seats * table).reshape(*dice.shape, -1)


@lru_cache(maxsize=1024)
def solved_chance(rules: Rules, dice: tuple[int, int]) -> float | None:
    """Return the opener's chance against one rival, if every round to come has a table."""
    own, theirs = dice
    if not own or not theirs:
        return float(own > 0)
    if rules.opener == "loser":
        ahead, behind = (theirs - 1, own), (own - 1, theirs)
    else:
        ahead, behind = (own, theirs - 1), (theirs, own - 1)
    wins = opener_wins(rules, dice)
    if_won, if_lost = solved_chance(rules, ahead), solved_chance(rules, behind)
    if wins is None or if_won is None or if_lost is None:
        return None
    # Whichever of the two rounds the rival opens, its chance is theirs.
    if rules.opener == "loser":
        return wins * (1 - if_won) + (1 - wins) * if_lost
    return wins * if_won + (1 - wins) * (1 - if_lost)


def win_chances(rules: Rules, dice_counts: Sequence[int], opener: int) -> list[float]:
    """Return each seat's chance. If the opener is out, the next live seat opens."""
    seats = range(len(dice_counts))
    live = [seat for seat in (*seats[opener:], *seats[:opener]) if dice_counts[seat]]
    if len(live) == 2 and not rules.lives:
        solved = solved_chance(rules, (dice_counts[live[0]], dice_counts[live[1]]))
        if solved is not None:
            return [{live[0]: solved, live[1]: 1 - solved}.get(seat, 0.0) for seat in seats]
    dice = np.array([[dice_counts[seat] for seat in live] + [0] * (MAX_SEATS - len(live))])
    strengths = features(np.array([traits_of(rules)]), dice) @ general.load(WEIGHTS_FILE)["terms"]
    chance_of = dict(zip(live, network.softmax(strengths, dice > 0)[0].tolist(), strict=False))
    return [chance_of.get(seat, 0.0) for seat in seats]
