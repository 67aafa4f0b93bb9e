"""Each seat's chance of winning the game from the start of a round, if all play as `master`."""

from collections.abc import Sequence

import numpy as np

from games.bots.master import general, network
from games.bots.master.positions import Array, has, traits_of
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


def win_chances(rules: Rules, dice_counts: Sequence[int], opener: int) -> list[float]:
    """Return each seat's chance. If the opener is out, the next live seat opens."""
    seats = range(len(dice_counts))
    live = [seat for seat in (*seats[opener:], *seats[:opener]) if dice_counts[seat]]
    dice = np.array([[dice_counts[seat] for seat in live] + [0] * (MAX_SEATS - len(live))])
    strengths = features(np.array([traits_of(rules)]), dice) @ general.load(WEIGHTS_FILE)["terms"]
    chance_of = dict(zip(live, network.softmax(strengths, dice > 0)[0].tolist(), strict=False))
    return [chance_of.get(seat, 0.0) for seat in seats]
