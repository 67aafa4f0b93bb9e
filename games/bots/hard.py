"""Reads the bids, looks a move ahead, and draws among its best moves."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp
from random import Random

from games.bots.odds import chance_true, in_sight
from games.bots.options import best_direction, least_raises, showing
from games.bots.prospects import PASSED_ON, Prospects
from games.bots.stakes import is_doubled, of_exact
from games.engine.commands import Call, Exact, Move, Pass, PlaceBid
from games.engine.views import TurnView

# A move worth this much less than the best, in rivals' dice, is drawn 1/e times as often.
MIXING = 0.04
# Jumps are weighed up to the largest quantity that is this likely.
LONG_SHOT = 0.4
JUMPS_WEIGHED = 3
# A call at doubled stakes must be worth this many times a plain one: twice, and more for the risk.
DOUBLED_MARGIN = 2.3


def choose(view: TurnView, rng: Random) -> Move:
    chances = policy(view)
    return rng.choices(list(chances), list(chances.values()))[0]


def policy(view: TurnView) -> dict[Move, float]:
    """Return each move's chance. A bid is valued by the answer that it draws, so bluffs can pay."""
    prospects = Prospects(view)
    worth: dict[Move, float] = {bid: prospects.of_bid(bid) for bid in _bids(view, prospects)}
    if view.passer is not None:
        worth[Call()] = prospects.of_doubting(view.passer)
    elif standing := view.standing:
        certain = in_sight(view, standing.face, standing.pure)
        if certain < standing.quantity or not view.legal.bids:
            worth[Call()] = prospects.of_call(standing)
        if view.legal.exact and certain <= standing.quantity:
            worth[Exact()] = prospects.of_exact(standing)
        if view.legal.can_pass:
            worth[Pass()] = prospects.of_pass()
    best = max(worth.values())
    weights = [exp((value - best) / (MIXING * prospects.gain)) for value in worth.values()]
    total = sum(weights)
    return {move: weight / total for move, weight in zip(worth, weights, strict=True)}


def speak(view: TurnView, _rng: Random) -> Move | None:
    """Out of turn, call or say exact if that is worth more than leaving the bid to others."""
    bid = view.bids[-1]
    may_call = view.legal.call and chance_true(view, bid.quantity, bid.face, bid.pure) < 0.5
    may_be_exact = view.legal.exact and of_exact(view, right=1) > 0
    if not (may_call or may_be_exact):
        return None
    prospects = Prospects(view)
    worth: dict[Move | None, float] = {None: PASSED_ON * prospects.gain}
    if may_call:
        worth[Call()] = prospects.of_call(bid) / (DOUBLED_MARGIN if is_doubled(view) else 1)
    if may_be_exact:
        worth[Exact()] = prospects.of_exact(bid)
    return max(worth, key=worth.__getitem__)


def _bids(view: TurnView, prospects: Prospects) -> Iterator[PlaceBid]:
    """Yield each face's least raise, and its highest few that still stand a fair chance."""
    direction = best_direction(view)
    for plain in least_raises(view):
        for least in dict.fromkeys((plain, showing(view, plain))):
            top, counts = least.quantity, prospects.counts(least)
            while top < view.dice_in_play and sum(counts[top + 1 :]) >= LONG_SHOT:
                top += 1
            jumps = range(max(least.quantity + 1, top - JUMPS_WEIGHED + 1), top + 1)
            for quantity in (least.quantity, *jumps):
                yield replace(least, quantity=quantity, direction=direction)
