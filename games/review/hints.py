"""The odds at one turn, and what `master` does there."""

from collections.abc import Mapping

from games.bots import master
from games.bots.odds import chance_true
from games.engine.commands import Move, PlaceBid
from games.engine.notation import write_move
from games.engine.state import Bid
from games.engine.views import TurnView
from games.review.shapes import Advice, Hint

DIGITS = 6


def hint(view: TurnView, turn: int) -> Hint:
    return {
        "turn": turn,
        "odds": odds(view, view.standing) if view.standing else None,
        "exact_odds": exact_odds(view) if view.legal.exact else None,
        "bids": [
            {"quantity": move.quantity, "face": move.face, "odds": odds(view, move)}
            for move in view.legal.moves()
            if isinstance(move, PlaceBid)
        ],
        "advice": advice(master.policy(view)),
    }


def odds(view: TurnView, bid: Bid | PlaceBid) -> float:
    return float(chance_true(view, bid.quantity, bid.face))


def exact_odds(view: TurnView) -> float:
    quantity, face = view.bids[-1].quantity, view.bids[-1].face
    return float(chance_true(view, quantity, face) - chance_true(view, quantity + 1, face))


def advice(policy: Mapping[Move, float]) -> list[Advice]:
    likeliest_first = sorted(policy, key=lambda move: -policy[move])
    return [
        {"move": write_move(move), "probability": round(policy[move], DIGITS)}
        for move in likeliest_first
    ]
