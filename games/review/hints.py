"""The odds at one turn, and what `master` does there."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from games.bots import master
from games.engine.bidding import BidRange
from games.engine.commands import Call, Move, Pass, PlaceBid
from games.engine.notation import write_move
from games.engine.views import TurnView
from games.review import odds
from games.review.shapes import DIGITS, Advice, BidOdds, Hint


def hint(view: TurnView, turn: int) -> Hint:
    legal = view.legal
    return {
        "turn": turn,
        "odds": odds.of_standing(view) if view.standing else None,
        "call_odds": 1 - odds.of_claim(view, Call()) if legal.call else None,
        "exact_odds": odds.of_exact(view) if legal.exact else None,
        "pass_odds": odds.of_claim(view, Pass()) if legal.can_pass else None,
        "bids": _listed(view, legal.bids, pure=False),
        "pure_bids": _listed(view, legal.pure_bids, pure=True),
        "advice": advice(master.policy(view)),
    }


def _listed(view: TurnView, spans: Iterable[BidRange], *, pure: bool) -> list[BidOdds]:
    return [
        _with_odds(view, PlaceBid(quantity, span.face, pure))
        for span in spans
        for quantity in range(span.min, span.max + 1)
    ]


def _with_odds(view: TurnView, bid: PlaceBid) -> BidOdds:
    listed = BidOdds(quantity=bid.quantity, face=bid.face, odds=odds.of_bid(view, bid))
    if view.legal.show:
        showing = replace(bid, show=odds.best_to_show(view, bid))
        listed["reroll"] = {"show": list(showing.show), "odds": odds.of_bid(view, showing)}
    return listed


def advice(policy: Mapping[Move, float]) -> list[Advice]:
    likeliest_first = sorted(policy, key=lambda move: -policy[move])
    return [
        {"move": write_move(move), "probability": round(policy[move], DIGITS)}
        for move in likeliest_first
    ]
