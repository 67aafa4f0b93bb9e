"""A beginner, who counts by rule of thumb and bids the face in hand."""

from dataclasses import replace
from random import Random

from games.bots.odds import in_sight, sides_matching, unseen_dice
from games.bots.options import least_raises, showing
from games.bots.stakes import is_doubled, of_exact
from games.engine.bidding import DIRECTIONS
from games.engine.commands import Call, Exact, Move, Pass, PlaceBid
from games.engine.hands import is_paso
from games.engine.state import Bid
from games.engine.views import TurnView

# How far a guess at the table strays, in dice, for each square root of the dice unseen.
MISJUDGES = 0.45
FORGETS_WILD_ONES = 0.15
BIDS_ON_A_WHIM = 0.2
OVERBIDS = 0.2
TRIES_EXACT = 0.15
PASSES_TRULY = 0.6
BLUFFS_A_PASS = 0.05
DOUBTS_A_PASS = 0.35
SHOWS_DICE = 0.4
# How often it gives any thought to a bid while another seat is to move.
LISTENS = 0.3
# By how many dice such a bid must beat its guess to be called, and twice that at doubled stakes.
OUTRAGEOUS = 1.5


def choose(view: TurnView, rng: Random) -> Move:
    """Guess how many of a face there are; doubt a bid above the guess, else raise a little."""
    standing = view.standing
    if not view.legal.bids:
        return Call()
    passes = PASSES_TRULY if is_paso(view.hand) else BLUFFS_A_PASS
    if view.legal.can_pass and rng.random() < passes:
        return Pass()
    if view.passer is not None:
        return Call() if rng.random() < DOUBTS_A_PASS else _raise(view, rng)
    if standing is not None and in_sight(view, standing.face, standing.pure) < standing.quantity:
        excess = standing.quantity - _guess(view, standing, rng)
        if excess > 0.5:
            return Call()
        if excess > -0.5 and view.legal.exact and rng.random() < TRIES_EXACT:
            return Exact()
    return _raise(view, rng)


def speak(view: TurnView, rng: Random) -> Move | None:
    """Now and then, call a bid far above the guess, or try exact on one that matches it."""
    bid = view.bids[-1]
    if rng.random() >= LISTENS:
        return None
    excess = bid.quantity - _guess(view, bid, rng)
    if view.legal.call and excess > OUTRAGEOUS * (2 if is_doubled(view) else 1):
        return Call()
    tempted = view.legal.exact and abs(excess) < 0.5 and of_exact(view, right=1) > 0
    return Exact() if tempted and rng.random() < TRIES_EXACT else None


def _raise(view: TurnView, rng: Random) -> PlaceBid:
    raises = least_raises(view)
    if rng.random() < BIDS_ON_A_WHIM:
        lowest = min(bid.quantity for bid in raises)
        least = rng.choice([bid for bid in raises if bid.quantity <= lowest + 1])
    else:
        least = max(raises, key=lambda bid: _guess(view, bid, rng) - bid.quantity)
    comfortable = int(_guess(view, least, rng) * 0.6)
    quantity = max(least.quantity, comfortable) + (rng.random() < OVERBIDS)
    direction = rng.choice(DIRECTIONS) if view.legal.direction else None
    bid = replace(least, quantity=min(quantity, view.dice_in_play), direction=direction)
    return showing(view, bid) if view.legal.show and rng.random() < SHOWS_DICE else bid


def _guess(view: TurnView, bid: Bid | PlaceBid, rng: Random) -> float:
    unseen = unseen_dice(view)
    wild = view.ones_wild and not bid.pure and rng.random() >= FORGETS_WILD_ONES
    expected = unseen * sides_matching(bid.face, ones_wild=wild) / 6
    others = rng.gauss(expected, MISJUDGES * unseen**0.5)
    return in_sight(view, bid.face, bid.pure) + min(max(others, 0), unseen)
