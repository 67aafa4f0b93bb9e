"""The player who goes by the odds alone. Its plainest play is the stand-in for a missed turn."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from games.bots import stakes
from games.bots.odds import (
    chance_exact,
    chance_true,
    chances_after_showing,
    chances_of_counts,
    held,
)
from games.bots.options import best_direction, least_raises, rivals_in_turn, showing
from games.engine.commands import Call, Exact, Move, Pass, PlaceBid
from games.engine.hands import is_paso
from games.engine.state import Bid
from games.engine.views import TurnView

# The part of all passes that it takes to be bluffs.
FALSE_PASSES = 0.4
# It passes on a true hand once no other move is this likely to be right.
SAFE = 0.8
# With no move that is likelier right than wrong, it bluffs a pass this often.
BLUFFS_A_PASS = 0.3
# Out of turn, it calls a bid that is less likely than this, or half this at doubled stakes.
HOPELESS = 0.12
# What an exact out of turn must be worth, in dice.
EXACT_MARGIN = 0.2


def choose(view: TurnView) -> Move:
    """Call if the standing bid is likelier false than the best raise is true; else raise.

    This is the stand-in, so it never passes, shows dice or turns the direction.
    """
    best = best_raise(view)
    if best is None:
        return Call()
    return Call() if chance_call_wins(view) > _chance(view, best) else best


def play(view: TurnView, rng: Random) -> Move:
    """Play as the `normal` level: as the stand-in does, but with every move that the table has."""
    raises = least_raises(view)
    if view.legal.show:
        raises += [showing(view, bid) for bid in raises]
    best = _likeliest(view, raises)
    raising, calling = _chance(view, best) if best else 0, chance_call_wins(view)
    if view.legal.can_pass and _passes(view, max(raising, calling), rng):
        return Pass()
    if best is None:
        return Call()
    if view.rules.penalty == "boxed" and view.passer is None and calling:
        calls = _calling_pays(view, best)
    else:
        calls = calling > raising
    return Call() if calls else replace(best, direction=best_direction(view))


def speak(view: TurnView, _rng: Random) -> Move | None:
    """Out of turn, call a hopeless bid, or say exact where that is the better bet."""
    bid = view.bids[-1]
    hopeless = HOPELESS / 2 if stakes.is_doubled(view) else HOPELESS
    if view.legal.call and _chance(view, bid) < hopeless:
        return Call()
    if view.legal.exact:
        right = float(chance_exact(view, bid.quantity, bid.face, bid.pure))
        if stakes.of_exact(view, right) > EXACT_MARGIN:
            return Exact()
    return None


def best_raise(view: TurnView) -> PlaceBid | None:
    """Return the likeliest legal bid. A tie goes to the face held most, and then the lowest."""
    return _likeliest(view, least_raises(view))


def chance_call_wins(view: TurnView) -> Fraction | float:
    if view.passer is not None:
        return FALSE_PASSES
    return 1 - _chance(view, view.standing) if view.standing else 0


def _likeliest(view: TurnView, bids: list[PlaceBid]) -> PlaceBid | None:
    return max(
        bids, key=lambda bid: (_chance(view, bid), held(view, bid.face, bid.pure)), default=None
    )


def _chance(view: TurnView, bid: Bid | PlaceBid) -> Fraction | float:
    if isinstance(bid, PlaceBid) and bid.show:
        return 1 - sum(chances_after_showing(view, bid)[: bid.quantity])
    return chance_true(view, bid.quantity, bid.face, bid.pure)


def _passes(view: TurnView, best_chance: Fraction | float, rng: Random) -> bool:
    if is_paso(view.hand):
        return best_chance < SAFE
    return best_chance < 0.5 and rng.random() < BLUFFS_A_PASS


def _calling_pays(view: TurnView, best: PlaceBid) -> bool:
    """Weigh the call against having the raise called, by the dice that each would cost."""
    standing, bid = view.bids[-1], Bid(view.seat, best.quantity, best.face)
    counts = chances_of_counts(view, standing.face, standing.pure)
    calling = stakes.of_showdown(view, standing, counts, caller=view.seat)
    answerer = rivals_in_turn(view, view.direction)[0]
    raising = stakes.of_showdown(view, bid, chances_after_showing(view, best), caller=answerer)
    return calling > raising
