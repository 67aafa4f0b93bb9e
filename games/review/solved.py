"""The chance of winning after a bid, where both players go on by one of `master`'s tables.

Every likely run of bids is followed against all the rival's hands at once. There are too many
unlikely ones, so a fair sample of those stands for the rest.
"""

from math import sqrt
from random import Random

from games.bots.master import duels
from games.bots.master.positions import Array
from games.bots.odds import held, rolls
from games.engine.commands import PlaceBid
from games.review.chances import if_round_lost, if_round_won
from games.review.coverage import duel_dice
from games.review.reading import Estimate, Reading, plain, worths

# A run of bids is unlikely if its chance is below this.
UNLIKELY = 0.004


def follow(reading: Reading, bid: PlaceBid, *, share: float) -> Estimate:
    """`share` is how much the answer counts for, up to 1. Less takes less work."""
    view, ((rival, hands),) = reading.view, reading.hands.items()
    walk = _Walk(reading, rival, least=UNLIKELY / share)
    walk.visit((*map(plain, view.bids), bid), hands)
    lost, won = if_round_lost(view, rival), if_round_won(view, rival)
    # Each sampled run ends between a sure loss and a sure win, which bounds the error.
    noise = sqrt(walk.sampled) * walk.least / 2
    return Estimate(lost + walk.won / walk.ended * (won - lost), noise * abs(won - lost))


class _Walk:
    def __init__(self, reading: Reading, rival: int, *, least: float) -> None:
        self.view = view = reading.view
        self.rival, self.least, self.dice = rival, least, duel_dice(view)
        self.hand = list(rolls(len(view.hand))).index(tuple(sorted(view.hand)))
        self.won = self.ended = 0.0
        # The chances of unlikely runs pile up here, and the one that fills `least` is followed.
        self.passed_over, self.sampled = Random(reading.seed).random() * least, 0

    def visit(self, bids: tuple[PlaceBid, ...], reach: Array) -> None:
        """`reach` is the chance of coming to these bids together with each of the rival's hands."""
        view, strategy = self.view, duels.strategy(self.view.rules, self.dice, bids)
        own_turn = len(bids) % 2 == len(view.bids) % 2
        onward = (strategy.chances[[self.hand]] if own_turn else strategy.chances).T * reach
        for move, then, chance in zip(strategy.moves, onward, onward.sum(1).tolist(), strict=True):
            if not isinstance(move, PlaceBid):
                needed = bids[-1].quantity - held(view, bids[-1].face, bids[-1].pure)
                false = worths(view, self.rival, bids[-1]) < needed
                self.won += float(then @ (false == own_turn))
                self.ended += chance
            elif chance >= self.least:
                self.visit((*bids, move), then)
            else:
                self.passed_over += chance
                if self.passed_over >= self.least:
                    self.passed_over, self.sampled = self.passed_over - self.least, self.sampled + 1
                    self.visit((*bids, move), then * (self.least / chance))
