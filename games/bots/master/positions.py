"""Many turns at once, as arrays. Each holds only what its mover may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import FACES, MAX_SEATS, Rules
from games.engine.views import TurnView

Array = NDArray[Any]

# A whole lap of the largest table, and a little more.
BIDS_REMEMBERED = 12
# What the network is told of the rules. `coverage` says which rules it can play.
TRAITS = (
    *(("ones", value) for value in ("wild", "plain", "aces", "high")),
    *(("bid_order", value) for value in ("face_first", "quantity_first", "neither_falls")),
    ("last_die", "face_lock"),
    ("exact", "calza"),
    ("exact", "spot_on"),
    ("penalty", "difference"),
)


def traits_of(rules: Rules) -> list[bool]:
    return [getattr(rules, option) == value for option, value in TRAITS]


def has(traits: Array, option: str, value: str) -> Array:
    return traits[:, TRAITS.index((option, value))]


@dataclass(frozen=True, slots=True)
class Positions:
    """One row for each turn. A face is an index, from 0 for ones."""

    traits: Array
    ones_wild: Array
    palifico: Array
    locked: Array
    # Holds fewer dice than at the start, and so could win one back.
    short: Array
    # Of the live seats in order of play, from the mover, and then zeros.
    dice: Array
    # How many of each face.
    hand: Array
    # The latest first, and then zeros.
    quantities: Array
    faces: Array
    # For each face, the least legal quantity, or 0 if there is none.
    least: Array
    may_say_exact: Array


def positions_of(views: Sequence[TurnView]) -> Positions:
    return Positions(*(np.array(column) for column in zip(*map(_row, views), strict=True)))


def _row(view: TurnView) -> tuple[object, ...]:
    counts = view.dice_counts
    step = -1 if view.direction == "down" else 1
    in_turn = (counts[(view.seat + step * n) % len(counts)] for n in range(len(counts)))
    live = [dice for dice in in_turn if dice]
    bids = view.bids[::-1][:BIDS_REMEMBERED]
    blank = [0] * (BIDS_REMEMBERED - len(bids))
    least = {span.face: span.min for span in view.legal.bids}
    return (
        traits_of(view.rules),
        view.ones_wild,
        view.palifico,
        view.locked_face is not None,
        len(view.hand) < view.rules.dice,
        live + [0] * (MAX_SEATS - len(live)),
        [view.hand.count(face) for face in FACES],
        [bid.quantity for bid in bids] + blank,
        [bid.face - 1 for bid in bids] + blank,
        [least.get(face, 0) for face in FACES],
        view.legal.exact,
    )
