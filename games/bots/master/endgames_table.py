"""A solved endgame: how often each hand makes each bid, and what a move is worth against that."""

from collections import defaultdict
from itertools import accumulate

from games.bots.master.endgames_tree import Tree
from games.bots.odds import rolls
from games.engine.dice import Hand
from games.engine.hands import matching

# Chances are stored in so many parts of one.
PARTS = 250
CALL = -2

History = tuple[int, ...]
# The chance, for each of the rival's hands by number, that they hold it and have bid so.
Reach = dict[int, float]


class Table:
    """`shares` has a byte for each row below the root and each hand that could make its last bid.

    Whatever a hand's bids leave of `PARTS` goes to the call.
    """

    def __init__(self, tree: Tree, shares: bytes) -> None:
        self.tree, self.shares = tree, shares
        self.hands = [list(rolls(dice)) for dice in tree.endgame.dice]
        lengths = (size * len(self.hands[level % 2]) for level, size in enumerate(tree.sizes[1:]))
        *self.starts, length = accumulate(lengths, initial=0)
        if len(shares) != length:
            raise ValueError(f"The table for {tree.endgame.name} does not fit. Run `make train`.")
        wild = tree.endgame.ones != "plain"
        self.held = [
            {face: [matching(hand, face, ones_wild=wild) for hand in hands] for face in range(1, 7)}
            for hands in self.hands
        ]

    def chances(self, history: History, hand: Hand) -> dict[int, float]:
        """Return the chance of each move that the mover makes with this hand."""
        number = self.hands[len(history) % 2].index(hand)
        return {move: reach[number] for move, reach in self._split(history, {number: 1.0}).items()}

    def values(self, history: History, hand: Hand) -> dict[int, float] | None:
        """Return each move's chance of winning the round, if both then play by the table."""
        player = len(history) % 2
        reach = dict(enumerate(rolls(self.tree.endgame.dice[1 - player]).values()))
        for level in range(1 - player, len(history), 2):
            reach = self._split(history[:level], reach).get(history[level], {})
        if not reach:
            return None
        number, total = self.hands[player].index(hand), sum(reach.values())
        moves = [*self._columns(history), *([CALL] if history else [])]
        return {
            move: min(self._wins(history, move, player, number, reach) / total, 1.0)
            for move in moves
        }

    def _wins(self, history: History, move: int, player: int, hand: int, reach: Reach) -> float:
        """Return how much of `reach` the player beats with this hand, once `move` is made."""
        if move == CALL:
            bid = self.tree.bids[history[-1]]
            needed = bid.quantity - self.held[player][bid.face][hand]
            theirs, bidder = self.held[1 - player][bid.face], len(history) % 2 != player
            return sum(p for rival, p in reach.items() if (theirs[rival] >= needed) == bidder)
        history = (*history, move)
        won = 0.0
        if len(history) % 2 == player:
            for answer, mine in self._split(history, {hand: 1.0}).items():
                won += mine[hand] * self._wins(history, answer, player, hand, reach)
        else:
            for answer, part in self._split(history, reach).items():
                won += self._wins(history, answer, player, hand, part)
        return won

    def _split(self, history: History, reach: Reach) -> dict[int, Reach]:
        """Share out the mover's hands among the moves that they make."""
        shares, columns = self.shares, self._columns(history).items()
        parts: dict[int, Reach] = defaultdict(dict)
        for hand, chance in reach.items():
            left = PARTS
            for bid, start in columns:
                if share := shares[start + hand]:
                    parts[bid][hand] = chance * share / PARTS
                    left -= share
                    if not left:
                        break
            else:
                parts[CALL][hand] = chance * left / PARTS
        return parts

    def _columns(self, history: History) -> dict[int, int]:
        """Return, for each legal raise, where its shares begin."""
        tree = self.tree
        while len(history) >= len(tree.steps):
            # Past the end of the tree, each player's earliest raise is forgotten.
            history = (history[0], *history[3:])
        level, row = len(history), tree.row(history)
        start, width = self.starts[level], len(self.hands[level % 2])
        steps = tree.steps[level][history[-1] if history else tree.NO_BID]
        return {bid: start + (row + step) * width for bid, step in steps.items()}
