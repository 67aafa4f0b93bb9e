"""Reads the bids, looks a move ahead, and draws among its best moves."""

from collections.abc import Iterator
from math import exp
from random import Random

from games.bots.odds import held
from games.bots.prospects import Prospects
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.views import TurnView

# A move worth this much less than the best, in rivals' dice, is drawn 1/e times as often.
MIXING = 0.04
# Jumps are weighed up to the largest quantity that is this likely.
LONG_SHOT = 0.4
JUMPS_WEIGHED = 3


def choose(view: TurnView, rng: Random) -> Move:
    chances = policy(view)
    return rng.choices(list(chances), list(chances.values()))[0]


def policy(view: TurnView) -> dict[Move, float]:
    """Return each move's chance. A bid is valued by the answer that it draws, so bluffs can pay."""
    prospects = Prospects(view)
    worth: dict[Move, float] = {
        bid: prospects.of_bid(bid.quantity, bid.face) for bid in _bids(view, prospects)
    }
    if standing := view.standing:
        if held(view, standing.face) < standing.quantity or not view.legal.bids:
            worth[Call()] = prospects.of_call(standing)
        if view.legal.exact and held(view, standing.face) <= standing.quantity:
            worth[Exact()] = prospects.of_exact(standing)
    best = max(worth.values())
    weights = [exp((value - best) / (MIXING * prospects.gain)) for value in worth.values()]
    total = sum(weights)
    return {move: weight / total for move, weight in zip(worth, weights, strict=True)}


def _bids(view: TurnView, prospects: Prospects) -> Iterator[PlaceBid]:
    """Yield each face's least raise, and its highest few that still stand a fair chance."""
    for span in view.legal.bids:
        top = span.min
        while top < span.max and prospects.chance_true(top + 1, span.face) >= LONG_SHOT:
            top += 1
        jumps = range(max(span.min + 1, top - JUMPS_WEIGHED + 1), top + 1)
        yield from (PlaceBid(quantity, span.face) for quantity in (span.min, *jumps))
