"""The chance of winning after a bid, where there is no table: a network plays the round out.

Each playout is a fair sample of what `master` would really do, so their mean has no bias.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from math import ceil, sqrt

import numpy as np

from games.bots.master import general
from games.bots.master.features import BIDS_PER_FACE
from games.bots.master.positions import Array, Positions, positions_of
from games.bots.odds import rolls
from games.engine.commands import Call, Exact, PlaceBid
from games.engine.rules import FACES
from games.engine.state import Bid
from games.engine.views import TurnView
from games.review.chances import chance_after
from games.review.coverage import live_seats
from games.review.reading import Estimate, Reading, locks_face, may_say_exact, raises

PLAYOUTS = 200
# In the network's list of moves, these follow the bids.
ENDINGS = dict(enumerate((Call(), Exact()), len(FACES) * BIDS_PER_FACE))


def play_out(reading: Reading, shares: Mapping[PlaceBid, float]) -> dict[PlaceBid, Estimate]:
    """A bid's share is how much its answer counts for, up to 1. Less gets fewer playouts."""
    view, rng = reading.view, np.random.default_rng(reading.seed)
    sizes = [1 + ceil(PLAYOUTS * share) for share in shares.values()]
    hands = {view.seat: np.tile([view.hand.count(face) for face in FACES], (sum(sizes), 1))}
    for seat, chances in reading.hands.items():
        # Evenly spread draws give the same mean as independent ones, with less noise.
        draws = np.concatenate([(rng.permutation(size) + rng.random()) / size for size in sizes])
        drawn = np.searchsorted(chances.cumsum()[:-1], draws)
        hands[seat] = _face_counts(view.dice_counts[seat])[drawn]
    quantities, faces = np.repeat([(bid.quantity, bid.face - 1) for bid in shares], sizes, 0).T
    results = _play(view, hands, quantities, faces, rng)
    return {
        bid: Estimate(float(each.mean()), float(each.std(ddof=1)) / sqrt(len(each)))
        for bid, each in zip(shares, np.split(results, np.cumsum(sizes)[:-1]), strict=True)
    }


def _play(
    view: TurnView, hands: dict[int, Array], quantity: Array, face: Array, rng: np.random.Generator
) -> Array:
    """All playouts move in step, so the same seat is to move in each of those still going."""
    seats, counts, results = live_seats(view), sum(hands.values()), np.zeros(len(face))
    counts = counts + np.asarray(counts)[:, :1] * (view.ones_wild & (np.array(FACES) > 1))
    going, bidder, locked = np.arange(len(face)), view.seat, view.locked_face is not None
    turns = _repeated(view, len(going))
    quantities, faces = turns.quantities, turns.faces
    while len(going):
        mover = seats[(seats.index(bidder) + 1) % len(seats)]
        locked = locked or locks_face(view, bidder)
        quantities = np.column_stack([quantity, quantities[:, :-1]])
        faces = np.column_stack([face, faces[:, :-1]])
        turns = replace(
            _repeated(replace(view, seat=mover, hand=(1,) * view.dice_counts[mover]), len(going)),
            locked=np.full(len(going), locked),
            hand=hands[mover][going],
            quantities=quantities,
            faces=faces,
            least=_least(view, quantity, face, locked=locked),
            may_say_exact=np.full(len(going), may_say_exact(view)),
        )
        offered, chances = general.for_turns(turns)
        chosen = (chances / rng.exponential(size=chances.shape)).argmax(1)
        spare = counts[going, face] - quantity
        for number, ending in ENDINGS.items():
            for found in np.unique(spare[chosen == number]).tolist():
                chance = chance_after(view, ending, by=mover, bidder=bidder, spare=found)
                results[going[(chosen == number) & (spare == found)]] = chance
        raised = np.flatnonzero(chosen < min(ENDINGS))
        face, slot = np.divmod(chosen[raised], BIDS_PER_FACE)
        quantity, bidder = offered[raised, face, slot], mover
        going, quantities, faces = going[raised], quantities[raised], faces[raised]
    return results


def _repeated(view: TurnView, times: int) -> Positions:
    turn = positions_of([view])
    return Positions(*(getattr(turn, each.name).repeat(times, 0) for each in fields(turn)))


def _least(view: TurnView, quantities: Array, faces: Array, *, locked: bool) -> Array:
    """For each standing bid, return the least legal quantity of each face, or 0 if none is."""
    distinct, places = np.unique(quantities * len(FACES) + faces, return_inverse=True)
    least = np.zeros((len(distinct), len(FACES)), int)
    for row, number in enumerate(distinct.tolist()):
        quantity, face = divmod(number, len(FACES))
        for span in raises(view, Bid(view.seat, quantity, face + 1), locked=locked):
            least[row, span.face - 1] = span.min
    return least[places]


@cache
def _face_counts(dice: int) -> Array:
    return np.array([[hand.count(face) for face in FACES] for hand in rolls(dice)])
