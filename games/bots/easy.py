"""A beginner, who counts by rule of thumb and bids the face in hand."""

from random import Random

from games.bots.odds import held, sides_matching
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.views import TurnView

# How far a guess at the table strays, in dice, for each square root of the dice unseen.
MISJUDGES = 0.45
FORGETS_WILD_ONES = 0.15
BIDS_ON_A_WHIM = 0.2
OVERBIDS = 0.2
TRIES_EXACT = 0.15


def choose(view: TurnView, rng: Random) -> Move:
    """Guess how many of a face there are; doubt a bid above the guess, else raise a little."""
    standing = view.standing
    if not view.legal.bids:
        return Call()
    if standing is not None and held(view, standing.face) < standing.quantity:
        excess = standing.quantity - _guess(view, standing.face, rng)
        if excess > 0.5:
            return Call()
        if excess > -0.5 and view.legal.exact and rng.random() < TRIES_EXACT:
            return Exact()
    spans = view.legal.bids
    if rng.random() < BIDS_ON_A_WHIM:
        span = rng.choice([s for s in spans if s.min <= min(t.min for t in spans) + 1])
    else:
        span = max(spans, key=lambda s: _guess(view, s.face, rng) - s.min)
    comfortable = int(_guess(view, span.face, rng) * 0.6)
    quantity = max(span.min, comfortable) + (rng.random() < OVERBIDS)
    return PlaceBid(min(quantity, span.max), span.face)


def _guess(view: TurnView, face: int, rng: Random) -> float:
    unseen = view.dice_in_play - len(view.hand)
    wild = view.ones_wild and rng.random() >= FORGETS_WILD_ONES
    others = rng.gauss(unseen * sides_matching(face, ones_wild=wild) / 6, MISJUDGES * unseen**0.5)
    return held(view, face) + min(max(others, 0), unseen)
