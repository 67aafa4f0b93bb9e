"""What the best possible rival wins from a strategy in one two-player round."""

import numpy as np
from numpy.typing import NDArray

from games.arena.mixing import Policy
from games.bots.odds import rolls
from games.engine.bidding import bids_after
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.faces import last_die_locks, ones_are_wild
from games.engine.hands import matching
from games.engine.legal import Legal
from games.engine.rules import FACES, Rules
from games.engine.state import Bid
from games.engine.views import TurnView

Floats = NDArray[np.float64]

# A hand is followed no further once its chance of being held and bidding so is below this.
NEGLIGIBLE = 1e-9


def exploitability(policy: Policy, *, rules: Rules, dice: tuple[int, int]) -> float:
    """Return 0 for perfect play and 1 for the worst. `dice` has the opener's first."""
    return sum(best_response(policy, rules=rules, dice=dice, seat=seat) for seat in (0, 1)) / 2


def best_response(policy: Policy, *, rules: Rules, dice: tuple[int, int], seat: int) -> float:
    """Return the rival's mean score, +1 or -1 a round, when the policy has `seat`. Seat 0 opens.

    Whoever is right about a call or an exact wins the round, however many dice that moves.
    """
    search = _Search(policy, rules, dice, seat)
    reach = np.array(list(rolls(dice[seat]).values()))
    return float(search.worth((), reach) @ np.array(list(rolls(dice[1 - seat]).values())))


class _Search:
    def __init__(self, policy: Policy, rules: Rules, dice: tuple[int, int], seat: int) -> None:
        self.policy, self.rules, self.dice, self.seat = policy, rules, dice, seat
        self.wild = ones_are_wild(rules, palifico=False)
        self.hands = list(rolls(dice[seat]))
        # What the one who ends the round gets, by the rival's hand and then the policy's.
        self.payoffs: dict[tuple[Move, int, int], Floats] = {}
        for face in FACES:
            rivals, own = (
                [matching(hand, face, ones_wild=self.wild) for hand in rolls(dice[each])]
                for each in (1 - seat, seat)
            )
            counts = np.add.outer(rivals, own)
            for quantity in range(1, sum(dice) + 1):
                self.payoffs[Call(), quantity, face] = np.where(counts < quantity, 1.0, -1.0)
                self.payoffs[Exact(), quantity, face] = np.where(counts == quantity, 1.0, -1.0)
        self.known: dict[tuple[Bid | None, int | None], tuple[Legal, list[Move]]] = {}

    def worth(self, bids: tuple[Bid, ...], reach: Floats) -> Floats:
        """Return, for each hand of the rival, its best score from here, weighted by `reach`.

        `reach` is, for each hand, the chance that the policy holds it and has bid so.
        """
        locks = last_die_locks(self.rules) and 1 in self.dice[: len(bids)]
        locked_face = bids[-1].face if locks else None
        legal, moves = self._legal(bids[-1] if bids else None, locked_face)
        if len(bids) % 2 != self.seat:
            best: Floats = np.max([self._after(bids, move, reach) for move in moves], axis=0)
            return best
        parts: dict[Move, Floats] = {}
        for number in reach.nonzero()[0].tolist():
            view = TurnView(
                rules=self.rules,
                seat=self.seat,
                hand=self.hands[number],
                dice_counts=self.dice,
                ones_wild=self.wild,
                palifico=False,
                locked_face=locked_face,
                bids=bids,
                legal=legal,
            )
            for move, chance in self.policy(view).items():
                if (part := chance * reach[number]) > NEGLIGIBLE:
                    if move not in parts:
                        parts[move] = np.zeros(len(reach))
                    parts[move][number] = part
        nothing = np.zeros(len(rolls(self.dice[1 - self.seat])))
        return sum((self._after(bids, move, part) for move, part in parts.items()), nothing)

    def _after(self, bids: tuple[Bid, ...], move: Move, reach: Floats) -> Floats:
        mover = len(bids) % 2
        if isinstance(move, PlaceBid):
            return self.worth((*bids, Bid(mover, move.quantity, move.face)), reach)
        gets = self.payoffs[move, bids[-1].quantity, bids[-1].face] @ reach
        return -gets if mover == self.seat else gets

    def _legal(self, standing: Bid | None, locked_face: int | None) -> tuple[Legal, list[Move]]:
        if (standing, locked_face) not in self.known:
            spans = bids_after(
                standing,
                rules=self.rules,
                dice_in_play=sum(self.dice),
                palifico=False,
                locked_face=locked_face,
            )
            endings = (Call(),) if self.rules.exact == "off" else (Call(), Exact())
            legal = Legal(spans, endings if standing else ())
            self.known[standing, locked_face] = legal, list(legal.moves())
        return self.known[standing, locked_face]
