"""Thousands of two-player rounds of the boxed game, in step. A test holds it to the engine."""

import numpy as np

from games.bots.master import boxed
from games.bots.master.boxed import MATCHES, SHOWS, SIDES, Turns
from games.bots.master.features import BIDS_PER_FACE, FACE, Features, fair_odds
from games.bots.master.positions import Array
from training.selfplay.experience import CALL

# How often a seat has one die, two dice, and so on. Every game starts with five.
DICE_SHARES = (0.12, 0.14, 0.17, 0.21, 0.36)
# A guess at how the dice that are left bear on the game: odds of winning go by this power of them.
DICE_POWER = 1.5


class BoxedRounds:
    """Seat 0 opens."""

    def __init__(self, count: int, lots: np.random.Generator) -> None:
        self.lots, self.shape = lots, (count, 2)
        self.dice = 1 + lots.choice(len(DICE_SHARES), self.shape, p=DICE_SHARES)
        self.hidden = self._roll(self.dice)
        self.shown = np.zeros_like(self.hidden)
        self.bids = np.zeros((count, boxed.BIDS_READ, 3), int)
        self.playing, self.turn = np.arange(count), 0

    @property
    def movers(self) -> Array:
        return np.full(len(self.playing), self.turn % 2)

    def turns(self) -> Turns:
        rows, seats = self.playing, [self.turn % 2, 1 - self.turn % 2]
        dice, bids = self.dice[rows][:, seats], self.bids[rows]
        quantity, face = bids[:, 0, :1], bids[:, 0, 1:2]
        from_stars = np.where(FACE == 0, quantity + 1, 2 * quantity)
        from_number = np.where(FACE == 0, quantity // 2 + 1, quantity + (face >= FACE))
        least = np.maximum(np.where(face == 0, from_stars, from_number), 1)
        least *= least <= dice.sum(1, keepdims=True)
        return Turns(dice, self.hidden[rows, seats[0]], self.shown[rows][:, seats], bids, least)

    def seen(self) -> Features:
        return boxed.features_of(self.turns())

    def losses(self) -> Array:
        """By [round, seat]: the dice that would be lost if the mover called."""
        rows, mover = self.playing, self.turn % 2
        counts = (self.hidden[rows] + self.shown[rows]).sum(1) @ MATCHES
        spare = counts[np.arange(len(rows)), self.bids[rows, 0, 1]] - self.bids[rows, 0, 0]
        loses = np.where(spare >= 0, mover, 1 - mover)[:, None] == (0, 1)
        lost: Array = np.minimum(self.dice[rows], np.maximum(np.abs(spare), 1)[:, None]) * loses
        return lost

    def endings(self) -> Array:
        """The change in each seat's chance of winning, scaled to be alike at every size."""
        dice = self.dice[self.playing]
        one_each = _chance(dice - (0, 1)) - _chance(dice - (1, 0))
        gain = 1.4 * (_chance(dice - self.losses()) - _chance(dice)) / one_each
        return np.stack([np.column_stack([gain, -gain])] * 2, 1, dtype=np.float32)

    def truths(self, seen: Features) -> Array:
        rows = self.playing
        counts = (self.hidden[rows] + self.shown[rows]).sum(1) @ MATCHES
        rolled = boxed.rolled_again(self.hidden[rows, self.turn % 2])
        return fair_odds(SIDES[:, None], rolled, seen.quantities - counts[..., None])

    def make(self, seen: Features, moves: Array) -> None:
        going_on, mover = moves < CALL, self.turn % 2
        rows, (faces, slots) = self.playing[going_on], np.divmod(moves[going_on], BIDS_PER_FACE)
        latest = np.column_stack([seen.quantities[going_on, faces, slots], faces, SHOWS[slots]])
        self.bids[rows] = np.concatenate([latest[:, None], self.bids[rows, :-1]], 1)
        showing, faces = rows[SHOWS[slots]], faces[SHOWS[slots]]
        hidden = self.hidden[showing, mover]
        shown = boxed.to_show(hidden)[np.arange(len(showing)), faces]
        self.shown[showing, mover] += shown
        self.hidden[showing, mover] = self._roll((hidden - shown).sum(1))
        self.playing, self.turn = rows, self.turn + 1

    def _roll(self, dice: Array) -> Array:
        return self.lots.multinomial(dice, np.full(6, 1 / 6))


def _chance(dice: Array) -> Array:
    """Seat 0's chance of winning the game."""
    strengths = dice**DICE_POWER
    chance: Array = strengths[:, 0] / strengths.sum(1)
    return chance
