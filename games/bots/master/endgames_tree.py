"""One round between two players, as a tree of bids whose nodes are numbered."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.bidding import bids_after
from games.engine.commands import PlaceBid
from games.engine.faces import last_die_locks
from games.engine.rules import FACES, Rules
from games.engine.state import Bid

# A tree stops after this many bids. Good play seldom gets that far.
DEPTH = 7


@dataclass(frozen=True, slots=True)
class Endgame:
    """All that makes one round differ from another. `dice` has the opener's first."""

    dice: tuple[int, int]
    ones: str
    bid_order: str
    lock: bool

    @property
    def name(self) -> str:
        lock = "-lock" if self.lock else ""
        return f"{self.dice[0]}v{self.dice[1]}-{self.ones}-{self.bid_order}{lock}"

    def raises(self, standing: PlaceBid | None, *, bids_made: int) -> list[PlaceBid]:
        locked = self.lock and 1 in self.dice[:bids_made]
        spans = bids_after(
            Bid(0, standing.quantity, standing.face) if standing else None,
            rules=Rules(ones=self.ones, bid_order=self.bid_order),
            dice_in_play=sum(self.dice),
            palifico=False,
            locked_face=standing.face if standing and locked else None,
        )
        return [PlaceBid(q, span.face) for span in spans for q in range(span.min, span.max + 1)]


def endgame_of(rules: Rules, dice: tuple[int, int]) -> Endgame | None:
    """Return the endgame, or None if the round can end other than by one die being lost."""
    if rules.exact != "off" or (rules.penalty != "one" and dice != (1, 1)):
        return None
    return Endgame(dice, rules.ones, rules.bid_order, last_die_locks(rules) and 1 in dice)


class Tree:
    """Level `n` has a row for each sequence of `n` bids, grouped by their last bid.

    A bid is known by its place in `bids`, and the lack of one by `NO_BID`.
    """

    NO_BID = -1

    def __init__(self, endgame: Endgame, depth: int = DEPTH) -> None:
        self.endgame = endgame
        every = [PlaceBid(q, face) for q in range(1, sum(endgame.dice) + 1) for face in FACES]
        # Lowest first, so that the rows from which a bid can be made lie together.
        self.bids = sorted(every, key=lambda bid: -len(endgame.raises(bid, bids_made=0)))
        self.numbers = {(bid.quantity, bid.face): number for number, bid in enumerate(self.bids)}
        # For each level and last bid: its rows, and what each raise adds to a row's number.
        self.groups: list[dict[int, range]] = [{self.NO_BID: range(1)}]
        self.steps: list[dict[int, dict[int, int]]] = []
        self.sizes = [1]
        while len(self.steps) < depth and self.sizes[-1]:
            self._grow()

    def row(self, history: Sequence[int]) -> int:
        row, last = 0, self.NO_BID
        for steps, bid in zip(self.steps, history, strict=False):
            row, last = row + steps[last][bid], bid
        return row

    def _grow(self) -> None:
        level, above = len(self.steps), self.groups[-1]
        raises = {last: self._raises(last, level) for last in above}
        steps: dict[int, dict[int, int]] = {last: {} for last in above}
        groups, size = {}, 0
        for bid in range(len(self.bids)):
            start = size
            for last, rows in above.items():
                if bid in raises[last]:
                    steps[last][bid] = size - rows.start
                    size += len(rows)
            if size > start:
                groups[bid] = range(start, size)
        self.steps.append(steps)
        self.groups.append(groups)
        self.sizes.append(size)

    def _raises(self, last: int, level: int) -> set[int]:
        standing = None if last == self.NO_BID else self.bids[last]
        raises = self.endgame.raises(standing, bids_made=level)
        return {self.numbers[bid.quantity, bid.face] for bid in raises}
