"""Counterfactual regret minimisation on a tree of bids, for every hand at once."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots.master.endgames_tree import Tree
from games.bots.odds import rolls
from games.engine.hands import matching

Floats = NDArray[np.float32]

# A slip is a move drawn by its chance of being right, plus this, so that any move can be one.
SLIP_FLOOR = 0.05
# Small enough to matter only to a hand that regrets nothing.
TINY = np.float32(1e-17)


@dataclass(slots=True)
class Moves:
    """A figure for each move on one level. Columns are the mover's hands."""

    # A row for each row of the next level.
    bids: Floats
    # A row for each row of this level.
    call: Floats


class Level:
    """The positions after so many bids, and what has been learned about them."""

    def __init__(self, tree: Tree, number: int, true: Floats) -> None:
        """`true` is each bid's chance as each of the mover's hands sees it."""
        self.size = tree.sizes[number]
        self.parents = np.empty(tree.sizes[number + 1], np.intp)
        bids = np.empty((len(self.parents), true.shape[1]), np.float32)
        call = np.zeros((self.size, true.shape[1]), np.float32)
        for last, rows in tree.groups[number].items():
            steps = tree.steps[number][last]
            for bid, step in steps.items():
                self.parents[rows.start + step : rows.stop + step] = rows
                bids[rows.start + step : rows.stop + step] = SLIP_FLOOR + true[bid]
            if last != tree.NO_BID:
                # A hand that proves the bid never calls it while a raise is left.
                allowed = (true[last] < 1 - 1e-6) | (not steps)
                call[rows.start : rows.stop] = (SLIP_FLOOR + 1 - true[last]) * allowed
        edges = [0, *(np.flatnonzero(np.diff(self.parents) != 1) + 1).tolist(), len(self.parents)]
        self.runs = [
            (slice(int(self.parents[a]), int(self.parents[b - 1]) + 1), slice(a, b))
            for a, b in pairwise(edges)
            if b > a
        ]
        self.may_call = call > 0
        self.slips = self.strategy = self.normalised(Moves(bids, call))
        self.regrets = Moves(np.zeros_like(bids), np.zeros_like(call))
        self.least = Moves(bids * TINY, call * TINY)
        self.played = Moves(bids * TINY, call * TINY)

    def down(self, figures: Floats) -> Floats:
        """Give each row of the next level its parent's figures."""
        return figures.take(self.parents, axis=0)

    def total(self, moves: Moves) -> Floats:
        total = moves.call.copy()
        for parents, children in self.runs:
            total[parents] += moves.bids[children]
        return total

    def normalised(self, moves: Moves) -> Moves:
        total = self.total(moves)
        bids = self.down(total)
        return Moves(np.divide(moves.bids, bids, out=bids), moves.call / total)

    def learn(self, worth: Moves, *, keep: float) -> Floats:
        """Move towards the moves that did better, and return what the positions were worth."""
        now, regrets = self.strategy, self.regrets
        value = self.total(Moves(now.bids * worth.bids, now.call * worth.call))
        worth.bids -= self.down(value)
        worth.call -= value
        worth.call *= self.may_call
        weights = []
        for regret, gain, least in (
            (regrets.bids, worth.bids, self.least.bids),
            (regrets.call, worth.call, self.least.call),
        ):
            regret *= keep
            regret += gain
            np.maximum(regret, 0, out=regret)
            # Predictive regret matching: the latest gain is expected to come again.
            gain += regret
            np.maximum(gain, least, out=gain)
            weights.append(gain)
        self.strategy = self.normalised(Moves(*weights))
        return value


class Solver:
    """Each player learns against a rival who sometimes slips.

    So every position is reached, and of the equilibria it finds one that punishes mistakes.
    Whoever faces the last bid that the tree has room for must call it.
    """

    def __init__(self, tree: Tree, *, ones_wild: bool) -> None:
        self.tree, self.iterations = tree, 0
        hands = [rolls(dice) for dice in tree.endgame.dice]
        self.priors = [np.array([list(each.values())], np.float32) for each in hands]
        first, second = (
            np.array([[matching(h, b.face, ones_wild=ones_wild) for h in each] for b in tree.bids])
            for each in hands
        )
        quantities = np.array([bid.quantity for bid in tree.bids])[:, None, None]
        true = (second[:, :, None] + first[:, None, :] >= quantities).astype(np.float32)
        # For each player: bid, rival's hand, own hand.
        truths = [true, np.ascontiguousarray(true.transpose(0, 2, 1))]
        self.bidder_gets = [2 * each - 1 for each in truths]
        odds = [self.priors[1 - player][0] @ truths[player] for player in (0, 1)]
        self.levels = [Level(tree, n, odds[n % 2]) for n in range(len(tree.steps))]

    def iterate(self, *, slips: float) -> None:
        self.iterations += 1
        keep = 1 - 1 / self.iterations
        for player in (0, 1):
            calls = self._reach(1 - player, slips)
            value = self._showdowns(player, len(self.levels), calls.pop())
            for number, level in reversed(list(enumerate(self.levels))):
                worth = Moves(value, self._showdowns(player, number, calls[number]))
                mine = number % 2 == player
                value = level.learn(worth, keep=keep) if mine else level.total(worth)

    def average(self) -> list[Moves]:
        """The strategy that converges, level by level."""
        return [level.normalised(level.played) for level in self.levels]

    def value(self) -> float:
        """The opener's mean score, +1 or -1 a round, when both play the average strategy."""
        reach, score = list(self.priors), 0.0
        for number, (level, moves) in enumerate(zip(self.levels, self.average(), strict=True)):
            called, mover = list(reach), number % 2
            called[mover] = reach[mover] * moves.call
            score += float(np.vdot(called[0], self._showdowns(0, number, called[1])))
            reach = [level.down(each) for each in reach]
            reach[mover] *= moves.bids
        return score + float(np.vdot(reach[0], self._showdowns(0, len(self.levels), reach[1])))

    def _reach(self, rival: int, slips: float) -> list[Floats]:
        """For each level, how likely each hand of the rival is to let it end in a call there."""
        reach, calls, weight = self.priors[rival], [], float(self.iterations**3)
        for number, level in enumerate(self.levels):
            below = level.down(reach)
            if number % 2 == rival:
                reach = reach.copy()
                now, slip, played = level.strategy, level.slips, level.played
                _follow(below, now.bids, slip.bids, played.bids, slips=slips, weight=weight)
                _follow(reach, now.call, slip.call, played.call, slips=slips, weight=weight)
            calls.append(reach)
            reach = below
        return [*calls, reach]

    def _showdowns(self, player: int, number: int, reach: Floats) -> Floats:
        """What a call on this level is worth to each of the player's hands."""
        gets = self.bidder_gets[player] * (-1 if number % 2 == player else 1)
        worth = np.zeros((len(reach), gets.shape[2]), np.float32)
        for last, rows in self.tree.groups[number].items():
            if last != self.tree.NO_BID:
                np.matmul(
                    reach[rows.start : rows.stop], gets[last], out=worth[rows.start : rows.stop]
                )
        return worth


def _follow(
    reach: Floats, meant: Floats, slip: Floats, played: Floats, *, slips: float, weight: float
) -> None:
    """Carry `reach` through one move, and count what was meant in `played`. All in place."""
    part = reach * meant
    reach *= slip
    reach *= slips / (1 - slips)
    reach += part
    reach *= 1 - slips
    part *= weight
    played += part
