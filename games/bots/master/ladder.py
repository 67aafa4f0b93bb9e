"""A two-player round as the solver sees it: numbered moves, and what each hand counts to each.

Where the quantity can never fall, the lowest bids are so safe that they only put the game off, and
each one doubles the runs of bids to solve. `master` never makes or calls such an idle bid, and
takes any of them for the same move: waiting.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.bots.master.positions import Array
from games.bots.odds import rolls, tails
from games.engine.bidding import bids_after, is_pure
from games.engine.commands import Call, Move, PlaceBid
from games.engine.faces import last_die_locks
from games.engine.hands import worth
from games.engine.rules import FACES, Rules
from games.engine.state import Bid

# A move is known by its place in `Ladder.moves`. The bids follow these two.
CALL, WAIT = 0, 1
FIRST_BID = 2
# Patterns can make a hand count as six, which is also the most dice in a hand.
MOST_HELD = 6
# A bid is idle if it is at least this likely before anyone has seen a hand, and if there are at
# least so many dice. With fewer, every run of bids can be solved.
IDLE_ODDS, IDLE_FROM_DICE = 0.8, 5

# The moves of a round so far, earliest first.
History = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Duel:
    """All that makes one solved round differ from another. `dice` has the opener's first."""

    dice: tuple[int, int]
    ones: str
    bid_order: str
    lock: bool
    opening: str
    patterns: str

    @property
    def name(self) -> str:
        words = {
            f"{self.dice[0]}v{self.dice[1]}-{self.ones}-{self.bid_order}": True,
            "lock": self.lock,
            "opening": self.opening != "any",
            "patterns": self.patterns != "off",
        }
        return "-".join(word for word, applies in words.items() if applies)

    @property
    def idle_bids(self) -> int:
        """How many of the lowest bids are idle."""
        total, ranking = sum(self.dice), (self.ones, self.bid_order, self.lock, self.opening)
        if total < IDLE_FROM_DICE or ranking != ("wild", "quantity_first", False, "any"):
            return 0
        quantities = sum(chance >= IDLE_ODDS for chance in tails(total, 0, 2)[1:])
        # Four dice against one gain much by waiting, so with five in play the last bid is not idle.
        return len(FACES[1:]) * quantities - (total == IDLE_FROM_DICE)


def duel_of(rules: Rules, dice: tuple[int, int]) -> Duel | None:
    """Return the round, or None unless it is all bids and a call, for one die or life.

    Then whoever plays for the round also plays for the game, whatever the rest of it holds.
    """
    one_at_stake = rules.penalty == "one" or (dice == (1, 1) and not rules.lives)
    if rules.exact != "off" or not one_at_stake or (rules.reroll != "off" and dice != (1, 1)):
        return None
    lock = last_die_locks(rules) and 1 in dice
    return Duel(dice, rules.ones, rules.bid_order, lock, rules.opening, rules.patterns)


class Ladder:
    """Seat 0 opens. A seat's hands are in the order of `rolls`."""

    def __init__(self, duel: Duel, *, may_wait: bool = True) -> None:
        self.duel, self.may_wait = duel, may_wait and duel.idle_bids > 0
        self.rules = Rules(ones=duel.ones, bid_order=duel.bid_order, opening=duel.opening)
        kinds = [(face, False) for face in FACES if face > 1 or duel.ones != "wild"]
        kinds += [(face, True) for face in FACES[1:] if duel.ones == "zhai"]
        quantities = range(1, sum(duel.dice) + 1)
        bids = [PlaceBid(quantity, *kind) for quantity in quantities for kind in kinds]
        del bids[: duel.idle_bids]
        self.bids = dict(enumerate(bids, FIRST_BID))
        self.moves: list[Move] = [Call(), PlaceBid(1, 2), *bids]
        self.quantities = np.array([0] * FIRST_BID + [bid.quantity for bid in bids], np.int32)
        self._numbers = {(bid.quantity, bid.face, bid.pure): n for n, bid in self.bids.items()}
        self._legal: dict[tuple[History, bool], list[int]] = {}
        self._groups: dict[tuple[int, History], Array] = {}
        # By seat and then hand: the chance of being dealt it.
        self.dealt = [np.array(list(rolls(dice).values())) for dice in duel.dice]
        # By seat, move and hand: what the hand counts towards that bid.
        self.held = [self._held(dice) for dice in duel.dice]
        # Likewise: the chance that the bid is true, if the rival's hand is a fair roll.
        self.truth = [self._truth(seat) for seat in (0, 1)]

    def history(self, bids: Sequence[Bid | PlaceBid]) -> History:
        """Number the bids. Waits cancel out in pairs, so that the same seat is still to move."""
        keys = ((bid.quantity, bid.face, bid.pure and bid.face != 1) for bid in bids)
        numbers = tuple(self._numbers[key] for key in keys if key in self._numbers)
        return (WAIT,) * ((len(bids) - len(numbers)) % 2) + numbers

    def legal(self, history: History) -> list[int]:
        """Return the moves that may follow, in order of their numbers."""
        key = history[-1:], self.duel.lock and 1 in self.duel.dice[: len(history)]
        if key not in self._legal:
            self._legal[key] = sorted(self._moves_after(*key))
        return self._legal[key]

    def groups(self, seat: int, standing: History) -> Array:
        """Number the hands, alike where they differ only in faces that can be bid no more."""
        if (seat, standing) not in self._groups:
            counts = self.held[seat][[*standing, *self.legal(standing)]].T
            numbers: dict[bytes, int] = {}
            groups = [numbers.setdefault(hand.tobytes(), len(numbers)) for hand in counts]
            self._groups[seat, standing] = np.array(groups, np.uint16)
        return self._groups[seat, standing]

    def _moves_after(self, last: History, locked: bool) -> set[int]:
        standing, moves = None, {WAIT} if self.may_wait and not last else set()
        if last and (bid := self.bids.get(last[0])):
            pure = is_pure(self.rules, bid.face, asked=bid.pure)
            standing, moves = Bid(0, bid.quantity, bid.face, pure=pure), {CALL}
        for pure in (False, True):
            for span in bids_after(
                standing,
                rules=self.rules,
                dice_in_play=sum(self.duel.dice),
                palifico=False,
                locked_face=standing.face if standing and locked else None,
                pure=pure,
            ):
                kind = span.face, pure and span.face != 1
                keys = ((quantity, *kind) for quantity in range(span.min, span.max + 1))
                moves.update(self._numbers[key] for key in keys if key in self._numbers)
        return moves

    def _held(self, dice: int) -> Array:
        wild, patterns = self.duel.ones != "plain", self.duel.patterns == "on"
        counts = [
            _counts(dice, bid.face, wild and not bid.pure, patterns) for bid in self.bids.values()
        ]
        return np.array([0 * counts[0]] * FIRST_BID + counts)

    def _truth(self, seat: int) -> Array:
        theirs = self.held[1 - seat][:, None] >= np.arange(MOST_HELD + 2)[:, None]
        so_many = (theirs @ self.dealt[1 - seat]).astype(np.float32)
        needed = np.clip(self.quantities[:, None] - self.held[seat], 0, MOST_HELD + 1)
        return np.take_along_axis(so_many, needed, 1)


@lru_cache(maxsize=256)
def _counts(dice: int, face: int, wild: bool, patterns: bool) -> Array:
    counts = [worth(hand, face, ones_wild=wild, patterns=patterns) for hand in rolls(dice)]
    return np.array(counts, np.int8)
