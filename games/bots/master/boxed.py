"""The boxed game between two players, which has a network of its own.

On each face it weighs a few plain bids, and a few that show the dice that match and roll the rest.
"""

from dataclasses import dataclass

import numpy as np

from games.bots.master import general, network
from games.bots.master.features import (
    BIDS_PER_FACE,
    FACE,
    Features,
    fair_odds,
    shapes_of_bids,
    stacked,
)
from games.bots.master.positions import Array
from games.engine.commands import Call, Move, PlaceBid
from games.engine.hands import without
from games.engine.rules import FACES
from games.engine.views import TurnView

WEIGHTS_FILE = "boxed.npz"
BIDS_READ = 4
# Which of a face's bids show dice.
SHOWS = np.arange(BIDS_PER_FACE) >= 3
# How many of a die's sides count towards each face.
SIDES = 1 + (FACE > 0)
# By the face of a die and then of a bid: whether it counts.
MATCHES = (FACE[:, None] == FACE) | (FACE[:, None] == 0)


@dataclass(frozen=True, slots=True)
class Turns:
    """One row for each turn. A face is an index, from 0 for stars. The mover's seat is first."""

    dice: Array
    # How many of each face the mover keeps hidden, and how many each seat has shown.
    hidden: Array
    shown: Array
    # By bid, the latest first and then zeros: its quantity, its face, and whether it showed dice.
    bids: Array
    # For each face, the least legal quantity, or 0 if there is none.
    least: Array


def policy(view: TurnView) -> dict[Move, float]:
    turn = turn_of(view)
    seen = features_of(turn)
    logits = network.run(general.load(WEIGHTS_FILE), seen).logits.astype(float)
    (chances,) = general.without_rare(network.softmax(logits, seen.allowed))
    return {move_of(turn, seen, n): float(chances[n]) for n in np.flatnonzero(chances).tolist()}


def turn_of(view: TurnView) -> Turns:
    rival = next(seat for seat, dice in enumerate(view.dice_counts) if dice and seat != view.seat)
    seats, hidden = (view.seat, rival), without(view.hand, view.shown(view.seat))
    bids = [(bid.quantity, bid.face - 1, bool(bid.show)) for bid in reversed(view.bids)]
    least = {span.face: span.min for span in view.legal.bids}
    row = (
        [view.dice_counts[seat] for seat in seats],
        [hidden.count(face) for face in FACES],
        [[view.shown(seat).count(face) for face in FACES] for seat in seats],
        (bids + [(0, 0, False)] * BIDS_READ)[:BIDS_READ],
        [least.get(face, 0) for face in FACES],
    )
    return Turns(*(np.array([each]) for each in row))


def move_of(turn: Turns, seen: Features, index: int) -> Move:
    """Return the move with this place in the first row of `seen`."""
    face, slot = divmod(index, BIDS_PER_FACE)
    if face == len(FACES):
        return Call()
    show = np.repeat(FACES, to_show(turn.hidden)[0, face] * SHOWS[slot])
    return PlaceBid(int(seen.quantities[0, face, slot]), face + 1, show=tuple(show.tolist()))


def to_show(hidden: Array) -> Array:
    """By row, face bid and face of die: all the dice that match or, if none does, the lowest."""
    matching = hidden[:, None] * MATCHES.T
    lowest = (hidden > 0).argmax(1)[:, None, None] == FACE
    shown: Array = matching + lowest * ~matching.any(2, keepdims=True)
    return shown


def rolled_again(hidden: Array) -> Array:
    """By row, face and bid: how many dice it rolls again."""
    rolled: Array = (hidden.sum(1, keepdims=True) - np.maximum(hidden @ MATCHES, 1))[..., None]
    return rolled * SHOWS


def features_of(turns: Turns) -> Features:
    rows, total = np.arange(len(turns.dice)), turns.dice.sum(1, keepdims=True)
    unshown = turns.dice - turns.shown.sum(2)
    held, shown = turns.hidden @ MATCHES, turns.shown @ MATCHES
    known, unseen, rolled = held + shown.sum(1), unshown[:, 1:], rolled_again(turns.hidden)

    unknown, least = unseen[..., None] + rolled, turns.least[..., None]
    expected = known[..., None] + unknown * SIDES[:, None] / 6
    jump = np.array([0, 0, 1, 0, 0, 1, 2])
    first_jump = np.maximum(least + 1, (expected - 0.5 - 0.4 * SHOWS).astype(int))
    quantities = np.where(np.isin(np.arange(BIDS_PER_FACE), (0, 3)), least, first_jump + jump)
    steps = np.minimum(quantities - least, 2)
    shapes = shapes_of_bids(SIDES[:, None], unknown, quantities - known[..., None], steps)
    margin = np.clip(expected - quantities, -3, 3)[..., None] / 2
    shapes = np.concatenate([shapes, margin], -1, dtype=np.float32)
    may_bid = (least > 0) & (quantities <= total[..., None]) & (~SHOWS | (rolled > 0))

    bid_quantities, bid_faces, showed = np.moveaxis(turns.bids, -1, 0)
    made, standing = bid_quantities > 0, bid_faces[:, 0]
    opened, needed = made[:, 0], bid_quantities[:, 0] - known[rows, standing]
    true, over = (fair_odds(SIDES[standing], unseen[:, 0], needed + n) * opened for n in (0, 1))
    in_public = shown.sum(1) + unshown.sum(1, keepdims=True) * SIDES / 6
    bold = (bid_quantities - np.take_along_axis(in_public, bid_faces, 1)) * made / 2
    on_face = ((bid_faces[..., None] == FACE) & made[..., None]).swapaxes(0, 1)
    legal = turns.least > 0
    of_faces = [
        *(held > n for n in range(4)),
        *(turns.hidden / 2, shown[:, 0] / 2, shown[:, 1] / 2, held == held.max(1, keepdims=True)),
        *(FACE == 0, FACE / 5, FACE == 5, opened[:, None] & (standing[:, None] < FACE), legal),
        *(legal * shapes[:, :, slot, column] for slot in (0, 3) for column in (0, -1)),
        rolled[..., -1] / 3,
        *on_face,
        *(on_face * showed.T[..., None]),
        *(on_face * bold.T[..., None]),
    ]
    of_table = [
        *(count > n for count in (*turns.dice.T, *unshown.T) for n in range(1, 5)),
        *(true, 2 * (true - over), *(opened & (needed > n) for n in range(-1, 4))),
        *(*made.T, *showed.T, *bold.T, turns.hidden[:, 0] / 2),
    ]
    may_call = opened & ((needed > 0) | ~legal.any(1))
    return Features(
        table=stacked(of_table, (len(rows),)),
        faces=stacked(of_faces, (len(rows), 6)),
        standing=standing,
        quantities=quantities,
        bids=np.concatenate([shapes, shapes * SHOWS[:, None]], -1),
        allowed=np.column_stack([may_bid.reshape(len(rows), -1), may_call, np.zeros_like(opened)]),
    )
