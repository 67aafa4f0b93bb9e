"""What the bids so far give away about each rival's hand, if they bid much as `master` does."""

import zlib
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from games.bots.master import duels, general
from games.bots.master.positions import Array
from games.bots.odds import held, rolls
from games.engine.bidding import BidRange, bids_after
from games.engine.commands import Call, Exact, PlaceBid
from games.engine.faces import last_die_locks
from games.engine.hands import worth
from games.engine.legal import Legal
from games.engine.state import Bid
from games.engine.views import TurnView
from games.review.coverage import duel_dice, is_solved, live_seats

# Every bid is given a chance of being a whim, which is twice as likely for each die that the bidder
# holds of its face. `master` needs only enough that no bid is impossible. Others have many more.
MASTERS_WHIMS, OTHERS_WHIMS = 0.001, 0.3


class Estimate(NamedTuple):
    chance: float
    # Its standard error, which is 0 if it is exact.
    noise: float = 0.0


@dataclass(frozen=True, slots=True)
class Reading:
    view: TurnView
    # By rival's seat: the chance of each hand, in the order of `rolls`.
    hands: dict[int, Array]

    @property
    def seed(self) -> int:
        """For samples, so that asking about a position again gives the same answer."""
        bids = [plain(bid) for bid in self.view.bids]
        return zlib.crc32(repr((self.view.hand, self.view.dice_counts, bids)).encode())

    def counts(self, bid: Bid | PlaceBid) -> Array:
        """Return the chance of each count for the bid, from none upward."""
        view = self.view
        theirs = (
            np.bincount(worths(view, seat, bid), chances) for seat, chances in self.hands.items()
        )
        own = np.array([0.0] * held(view, bid.face, bid.pure) + [1.0])
        return reduce(np.convolve, theirs, own)

    def chance_true(self, bid: Bid | PlaceBid) -> float:
        return min(float(self.counts(bid)[bid.quantity :].sum()), 1.0)


def read(view: TurnView, masters: Container[int] | None = None) -> Reading:
    """Each bid depends on one hand alone, so the rivals' hands stay independent."""
    rivals = (seat for seat in live_seats(view) if seat != view.seat)
    hands = {seat: np.array(list(rolls(view.dice_counts[seat]).values())) for seat in rivals}
    for turn, bid in enumerate(view.bids):
        if bid.seat in hands:
            whims = MASTERS_WHIMS if masters is None or bid.seat in masters else OTHERS_WHIMS
            likely = hands[bid.seat] * _chances_of(plain(bid), _before(view, turn), whims)
            hands[bid.seat] = likely / likely.sum()
    return Reading(view, hands)


def plain(bid: Bid | PlaceBid) -> PlaceBid:
    """Return the bid as `Legal.moves` lists it."""
    return PlaceBid(bid.quantity, bid.face, bid.pure and bid.face != 1)


def worths(view: TurnView, seat: int, bid: Bid | PlaceBid) -> Array:
    """Return what each hand that the seat could hold adds to the bid's count."""
    wild, patterns = view.ones_wild and not bid.pure, view.rules.patterns == "on"
    return _worths(view.dice_counts[seat], bid.face, wild, patterns)


def locks_face(view: TurnView, seat: int) -> bool:
    return view.palifico or (last_die_locks(view.rules) and view.dice_counts[seat] == 1)


def raises(view: TurnView, standing: Bid | None, *, locked: bool) -> tuple[BidRange, ...]:
    return bids_after(
        standing,
        rules=view.rules,
        dice_in_play=view.dice_in_play,
        palifico=view.palifico,
        locked_face=standing.face if standing and locked else None,
        players=len(live_seats(view)),
    )


def may_say_exact(view: TurnView) -> bool:
    """Whether the round allows it, once there is a bid."""
    return view.rules.exact != "off" and not view.palifico


@cache
def _worths(dice: int, face: int, wild: bool, patterns: bool) -> Array:
    return np.array([worth(hand, face, ones_wild=wild, patterns=patterns) for hand in rolls(dice)])


def _before(view: TurnView, turn: int) -> TurnView:
    """Return what the maker of an earlier bid saw, with ones for a hand."""
    seat, bids = view.bids[turn].seat, view.bids[:turn]
    locked = any(locks_face(view, bid.seat) for bid in bids)
    endings = (Call(), Exact()) if may_say_exact(view) else (Call(),)
    return replace(
        view,
        seat=seat,
        hand=(1,) * view.dice_counts[seat],
        locked_face=bids[-1].face if locked else None,
        bids=bids,
        legal=Legal(raises(view, bids[-1] if bids else None, locked=locked), endings * bool(bids)),
    )


@lru_cache(maxsize=512)
def _chances_of(bid: PlaceBid, view: TurnView, whims: float) -> Array:
    """Return the chance that each hand makes this bid."""
    if is_solved(view):
        strategy = duels.strategy(view.rules, duel_dice(view), view.bids)
        moves, chances = strategy.moves, strategy.chances
    else:
        moves, chances = general.for_hands(view, list(rolls(len(view.hand))))
    fondness = 2.0 ** worths(view, view.seat, bid)
    by_whim: Array = whims * fondness / fondness.mean()
    return by_whim + chances[:, moves.index(bid)] if bid in moves else by_whim
