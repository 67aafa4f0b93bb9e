"""The exact odds of each move, from what its mover can see."""

from dataclasses import replace

from games.bots.odds import chance_exact, chance_pass_true, chance_true
from games.engine.commands import Call, Move, Pass, PlaceBid
from games.engine.dice import Hand
from games.engine.hands import matching, without
from games.engine.views import TurnView


def of_claim(view: TurnView, move: Move) -> float:
    """Return the chance that the claim which the move makes, or answers, is true."""
    if isinstance(move, PlaceBid):
        return of_bid(view, move)
    if isinstance(move, Pass):
        return float(chance_pass_true(view, view.seat))
    if doubts_pass(view, move):
        return float(chance_pass_true(view))
    return of_standing(view)


def doubts_pass(view: TurnView, move: Move) -> bool:
    return isinstance(move, Call) and view.passer is not None


def of_bid(view: TurnView, bid: PlaceBid) -> float:
    if bid.show:
        # The rest of the hand is rolled again, so it is as unknown as anyone else's.
        view = replace(view, hand=view.shown(view.seat) + bid.show)
    return float(chance_true(view, bid.quantity, bid.face, bid.pure))


def of_standing(view: TurnView) -> float:
    bid = view.bids[-1]
    return float(chance_true(view, bid.quantity, bid.face, bid.pure))


def of_exact(view: TurnView) -> float:
    bid = view.bids[-1]
    return float(chance_exact(view, bid.quantity, bid.face, bid.pure))


def best_to_show(view: TurnView, bid: PlaceBid) -> Hand:
    """Return the hidden dice that match the bid, but at least one die and never all of them."""
    hidden = without(view.hand, view.shown(view.seat))
    wild = view.ones_wild and not bid.pure
    matched = tuple(die for die in hidden if matching((die,), bid.face, ones_wild=wild))
    return matched[: len(hidden) - 1] or hidden[:1]
