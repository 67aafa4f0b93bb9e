"""What the network reads: facts about the table, about each face, and about each possible bid."""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from games.bots.master.positions import BIDS_REMEMBERED, Array, Positions, has

MOST_DICE = 60
# Bids weighed on each face: the least two, and this many around the expected count.
JUMPS = 5
BIDS_PER_FACE = 2 + JUMPS
# The latest bids are each read on their own, and the rest only in sums.
RECENT = 5
# `needed` is held to this range: beyond it, every bid is as safe or as hopeless as the next.
LEAST_NEEDED, MOST_NEEDED = -2, MOST_DICE + 1
FACE = np.arange(6)


@cache
def _at_least() -> Array:
    """By [sides - 1, dice, needed - LEAST_NEEDED]: the chance that so many of those dice match."""
    table = np.zeros((2, MOST_DICE + 1, MOST_NEEDED - LEAST_NEEDED + 1), np.float32)
    for sides in (1, 2):
        for dice in range(MOST_DICE + 1):
            ways = [comb(dice, n) * sides**n * (6 - sides) ** (dice - n) for n in range(dice + 1)]
            tails = np.cumsum([way / 6**dice for way in reversed(ways)])[::-1]
            table[sides - 1, dice, :-LEAST_NEEDED] = 1
            table[sides - 1, dice, -LEAST_NEEDED : dice + 1 - LEAST_NEEDED] = tails
    return table


@cache
def _bid_shapes() -> Array:
    """One row for each cell of `_at_least` and each of: the least raise, the next, or a jump."""
    odds = _at_least()[..., None] + np.zeros(3, np.float32)
    needed = np.arange(LEAST_NEEDED, MOST_NEEDED + 1)[:, None]
    step = np.arange(3)
    columns: list[Array | int] = [
        *(odds, 1, needed <= 0, needed < 0, odds == 0, step == 0, step == 1),
        *(np.maximum(1 - 5 * np.abs(odds - knot / 5), 0) for knot in range(6)),
    ]
    shapes = np.stack(np.broadcast_arrays(*columns), -1, dtype=np.float32)
    return shapes.reshape(-1, len(columns))


def _cell(sides: Array, dice: Array, needed: Array) -> Array:
    column = np.minimum(np.maximum(needed, LEAST_NEEDED), MOST_NEEDED) - LEAST_NEEDED
    cell: Array = ((sides - 1) * (MOST_DICE + 1) + dice) * _at_least().shape[2] + column
    return cell


def fair_odds(sides: Array, dice: Array, needed: Array) -> Array:
    odds: Array = _at_least().take(_cell(sides, dice, needed))
    return odds


def shapes_of_bids(sides: Array, dice: Array, needed: Array, step: Array) -> Array:
    """Describe bids that need so many of so many unseen dice. The first figure is the odds."""
    shapes: Array = _bid_shapes().take(_cell(sides, dice, needed) * 3 + step, axis=0)
    return shapes


def matching(counts: Array, ones_wild: Array) -> Array:
    """Given how many dice show each face, return how many count towards a bid on each."""
    matched: Array = counts + counts[:, :1] * (ones_wild[:, None] & (FACE > 0))
    return matched


@dataclass(frozen=True, slots=True)
class Features:
    table: Array
    faces: Array
    # The face of the standing bid, or ones if there is none.
    standing: Array
    # For each face, the bids to weigh, and what is known of each.
    quantities: Array
    bids: Array
    # For each of those bids, and then for the call and for exact: legal, and not sure to lose.
    allowed: Array


def features_of(turns: Positions) -> Features:
    rows = np.arange(len(turns.dice))
    total = turns.dice.sum(1, keepdims=True)
    unseen = total - turns.dice[:, :1]
    sides = 1 + (turns.ones_wild[:, None] & (FACE > 0))
    held = matching(turns.hand, turns.ones_wild)
    standing, opened = turns.faces[:, 0], turns.quantities[:, 0] > 0
    needed = turns.quantities[:, 0] - held[rows, standing]
    true, over = (
        fair_odds(sides[rows, standing], unseen[:, 0], needed + n) * opened for n in (0, 1)
    )

    quantities = _usual_bids(turns.least, held, unseen, sides)
    step = np.clip(quantities - turns.least[..., None], 0, 2)
    shapes = shapes_of_bids(sides[..., None], unseen[..., None], quantities - held[..., None], step)
    bids = (turns.least[..., None] > 0) & (quantities <= total[..., None])
    call = opened & ((needed > 0) | ~turns.least.any(1))
    exact = turns.may_say_exact & (true > over)

    story = Story(turns, total, sides)
    on_face = opened[:, None] & (standing[:, None] == FACE)
    rank = (FACE - has(turns.traits, "ones", "high")[:, None]) % 6
    above = (rank - rank[rows, standing][:, None]) * opened[:, None]
    legal = turns.least > 0
    of_faces = [
        *(held > n for n in range(5)),
        turns.hand / 3,
        (held - turns.dice[:, :1] * sides / 6) / 2,
        held == held.max(1, keepdims=True),
        *(rank == n for n in range(6)),
        *(FACE == 0, sides == 2, on_face, above > 0, above == 1, above / 5, legal),
        *(legal * fair_odds(sides, unseen, turns.least + n - held) for n in (0, 1)),
        legal * fair_odds(sides, total, turns.least),
        opened[:, None] * fair_odds(sides, unseen, turns.quantities[:, :1] - held),
        *story.of_faces(),
    ]
    previous = turns.dice[rows, story.players - 1]
    of_table = [
        *turns.traits.T,
        *(turns.ones_wild, turns.palifico, turns.locked, turns.short & turns.may_say_exact),
        *(dice > n for dice in (*turns.dice.T[:2], previous) for n in range(1, 6)),
        *(story.players == 2, story.players == 3, 2 / story.players, turns.dice[:, 2] == 1),
        *(np.log(total[:, 0]) - 2, 2 / total[:, 0], turns.dice[:, 0] / total[:, 0]),
        *(opened, true, 2 * (true - over), *(opened & (needed > n) for n in range(4))),
        np.minimum(turns.quantities[:, 0], 6) / 3,
        *story.of_table(),
    ]
    return Features(
        table=stacked(of_table, (len(rows),)),
        faces=stacked(of_faces, (len(rows), 6)),
        standing=standing,
        quantities=quantities,
        bids=shapes,
        allowed=np.column_stack([bids.reshape(len(rows), -1), call, exact]),
    )


def _usual_bids(least: Array, held: Array, unseen: Array, sides: Array) -> Array:
    stride = 1 + (unseen * sides > 50)
    first_jump = np.maximum(least + 2, held + unseen * sides // 6 - 2 * stride)
    jumps = first_jump[..., None] + stride[..., None] * np.arange(JUMPS)
    return np.concatenate([least[..., None] + np.arange(2), jumps], -1)


def stacked(columns: list[Array], shape: tuple[int, ...]) -> Array:
    """Stack the columns. Filling one at a time is several times quicker than `np.stack`."""
    whole = np.empty((len(columns), *shape), np.float32)
    for index, column in enumerate(columns):
        whole[index] = column
    return np.ascontiguousarray(np.moveaxis(whole, 0, -1))


class Story:
    """The round's bids: who made each, and how bold it was to someone who saw no hand."""

    def __init__(self, turns: Positions, total: Array, sides: Array) -> None:
        self.players = (turns.dice > 0).sum(1)
        self.made = turns.quantities > 0
        self.on_face = (turns.faces[..., None] == FACE) & self.made[..., None]
        bid_sides = np.take_along_axis(sides, turns.faces, 1)
        self.bold = (1 - fair_odds(bid_sides, total, turns.quantities)) * self.made
        # Turns go round in order, so how far back a bid was says whose it was.
        self.bidder = -np.arange(1, BIDS_REMEMBERED + 1) % self.players[:, None]
        self.bidders_dice = np.take_along_axis(turns.dice, self.bidder, 1)
        before = np.roll(np.where(self.made, turns.faces, -1), -1, 1)
        self.new_face = self.made & (turns.faces != before)
        self.rise = np.clip(turns.quantities - np.roll(turns.quantities, -1, 1), -2, 4) / 2

    def of_faces(self) -> list[Array]:
        own, following = self.bidder == 0, self.bidder == 1
        others = ~own * self.bidders_dice / 5
        weights = [
            *(own, own * self.bold, own * self.new_face),
            *(following, following * self.new_face),
            *(others / 2, others * self.bold, others * self.new_face),
        ]
        sums = np.stack(weights, 1, dtype=np.float32) @ self.on_face.astype(np.float32)
        recent = [self.on_face[:, back] for back in range(RECENT)]
        bold = [on * self.bold[:, back, None] for back, on in enumerate(recent)]
        return [*np.minimum(sums, 3).swapaxes(0, 1), *recent[1:], *bold]

    def of_table(self) -> list[Array]:
        each = (self.made, self.bold, self.new_face, self.rise)
        return [*(fact[:, back] for fact in each for back in range(RECENT)), self.made.mean(1)]
