"""Thousands of rounds played in step. A test holds it to the engine."""

from dataclasses import dataclass

import numpy as np

from games.bots.master.features import BIDS_PER_FACE, FACE, Features, features_of, matching
from games.bots.master.positions import BIDS_REMEMBERED, Array, Positions, has
from games.engine.rules import MAX_SEATS
from training.selfplay.experience import CALL

SEAT = np.arange(MAX_SEATS)


@dataclass(frozen=True, slots=True)
class Tables:
    traits: Array
    # How many dice a seat starts the game with.
    full_hand: Array
    # Of the live seats from the opener, and then zeros.
    dice: Array
    palifico: Array


def rewards(losses: Array, players: Array) -> Array:
    """A seat's own lost dice against its rivals' mean, scaled so that one round spans 2."""
    rivals = (players - 1)[:, None, None]
    gained: Array = (losses.sum(-1, keepdims=True) - losses) / rivals - losses
    scaled: Array = (gained * 2 * rivals + rivals - 1).astype(np.float32)
    scaled /= (rivals + 1).astype(np.float32)
    return scaled


class Rounds:
    """Every round is at the same turn, so `playing` is all that tells them apart in time."""

    def __init__(self, tables: Tables, lots: np.random.Generator) -> None:
        count = len(tables.dice)
        self.shape = count, MAX_SEATS
        self.tables, self.players = tables, (tables.dice > 0).sum(1)
        rolled = lots.integers(0, 6, (count, MAX_SEATS, 6), np.int8)
        rolled[tables.dice[..., None] <= FACE] = -1
        self.hands = np.stack([(rolled == face).sum(2) for face in FACE], -1)
        self.ones_wild = ~has(tables.traits, "ones", "plain") & ~tables.palifico
        self.counts = matching(self.hands.sum(1), self.ones_wild)
        self.quantities = np.zeros((count, BIDS_REMEMBERED), int)
        self.faces = np.zeros_like(self.quantities)
        self.locked = np.zeros(count, bool)
        self.playing, self.turn = np.arange(count), 0

    @property
    def movers(self) -> Array:
        seats: Array = self.turn % self.players[self.playing]
        return seats

    def seen(self) -> Features:
        return features_of(self.positions())

    def endings(self) -> Array:
        return rewards(self.losses(), self.players[self.playing])

    def truths(self, seen: Features) -> Array:
        true: Array = seen.quantities <= self.counts[self.playing, :, None]
        return true

    def make(self, seen: Features, moves: Array) -> None:
        going_on = moves < CALL
        bids = moves[going_on]
        quantities = seen.quantities.reshape(len(moves), -1)[going_on, bids]
        self.bid(going_on, quantities, bids // BIDS_PER_FACE)

    def positions(self) -> Positions:
        rows, tables, movers = self.playing, self.tables, self.movers
        players, traits = self.players[rows, None], tables.traits[rows]
        in_order = np.take_along_axis(tables.dice[rows], (movers[:, None] + SEAT) % players, 1)
        has_exact = has(traits, "exact", "calza") | has(traits, "exact", "spot_on")
        return Positions(
            traits=traits,
            ones_wild=self.ones_wild[rows],
            palifico=tables.palifico[rows],
            locked=self.locked[rows],
            short=in_order[:, 0] < tables.full_hand[rows],
            dice=in_order * (players > SEAT),
            hand=self.hands[rows, movers],
            quantities=self.quantities[rows],
            faces=self.faces[rows],
            least=self._least(traits),
            may_say_exact=has_exact & ~tables.palifico[rows] & (self.turn > 0),
        )

    def _least(self, traits: Array) -> Array:
        rows, ones = self.playing, FACE == 0

        def rule(option: str, value: str) -> Array:
            return has(traits, option, value)[:, None]

        if self.turn == 0:
            opens = rule("ones", "plain") | rule("ones", "high") | self.tables.palifico[rows, None]
            return np.where(ones & ~opens, 0, 1)
        quantity, face = self.quantities[rows, :1], self.faces[rows, :1]
        high = rule("ones", "high")
        higher = (FACE - high) % 6 > (face - high) % 6
        least = np.where(
            higher,
            np.where(rule("bid_order", "face_first"), 1, quantity),
            (quantity + 1) * rule("bid_order", "quantity_first"),
        )
        least = np.where(rule("ones", "aces") & (face == 0), 2 * quantity + 1, least)
        least = np.where(rule("ones", "aces") & ones, (quantity + 1) // 2, least)
        least[(rule("ones", "wild") & ones) | self.locked[rows, None]] = 0
        least = np.where(face == FACE, quantity + 1, least)
        return np.where(least <= self.tables.dice[rows].sum(1, keepdims=True), least, 0)

    def losses(self) -> Array:
        """By [round, call or exact, seat]: the dice that would be lost if the mover ended it."""
        rows, movers = self.playing, self.movers
        dice, traits = self.tables.dice[rows], self.tables.traits[rows]
        spare = self.counts[rows, self.faces[rows, 0]] - self.quantities[rows, 0]
        loser = np.where(spare >= 0, movers, (movers - 1) % self.players[rows])
        gap = np.where(has(traits, "penalty", "difference"), np.maximum(np.abs(spare), 1), 1)
        called = np.minimum(dice, gap[:, None]) * (loser[:, None] == SEAT)
        own = movers[:, None] == SEAT
        regained = -1 * (own & (dice < self.tables.full_hand[rows, None]))
        right = np.where(has(traits, "exact", "spot_on")[:, None], ~own & (dice > 0), regained)
        return np.stack([called, np.where(spare[:, None] == 0, right, own)], 1)

    def bid(self, going_on: Array, quantities: Array, faces: Array) -> None:
        """The rounds that are not going on have ended."""
        rows, movers = self.playing[going_on], self.movers[going_on]
        for history, latest in ((self.quantities, quantities), (self.faces, faces)):
            history[rows] = np.column_stack([latest, history[rows, :-1]])
        last_die = self.tables.dice[rows, movers] == 1
        locks = has(self.tables.traits[rows], "last_die", "face_lock") & last_die
        self.locked[rows] |= locks | self.tables.palifico[rows]
        self.playing, self.turn = rows, self.turn + 1
