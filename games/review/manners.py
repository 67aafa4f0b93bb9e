"""Sorts moves into the few kinds by which a player's habits can be told."""

from collections.abc import Mapping

from games.bots.odds import held
from games.bots.options import least_raises
from games.engine.commands import Move, PlaceBid
from games.engine.notation import write_move
from games.engine.views import TurnView
from games.review import odds
from games.review.shapes import BLUFF, DIGITS, PLAIN, STRETCH

# A bid takes a risk by choice if it is this much less likely than the safest legal one.
RISK = 0.1


def manner_of(view: TurnView, move: Move) -> str:
    if not isinstance(move, PlaceBid):
        return write_move(move)["type"]
    safest = max(least_raises(view), key=lambda bid: odds.of_bid(view, bid))
    if not view.hand or odds.of_bid(view, move) > odds.of_bid(view, safest) - RISK:
        return PLAIN
    backing = held(view, move.face, move.pure)
    in_hand = move.face in view.hand and backing >= held(view, safest.face, safest.pure)
    return STRETCH if in_hand else BLUFF


def manners_of(view: TurnView, mix: Mapping[Move, float]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for move, share in mix.items():
        manner = manner_of(view, move)
        shares[manner] = round(shares.get(manner, 0) + share, DIGITS)
    return shares
