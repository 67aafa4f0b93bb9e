"""The choices that go with a bid: whether it is pure, which dice it shows, and its direction."""

from dataclasses import replace

from games.engine.commands import PlaceBid
from games.engine.dice import Hand
from games.engine.hands import matching, without
from games.engine.views import TurnView


def least_raises(view: TurnView) -> list[PlaceBid]:
    """Return the least legal bid on each face, and then the least pure one."""
    plain = [PlaceBid(span.min, span.face) for span in view.legal.bids]
    pure = [PlaceBid(s.min, s.face, pure=True) for s in view.legal.pure_bids if s.face != 1]
    return plain + pure


def worth_showing(view: TurnView, bid: PlaceBid) -> Hand:
    """Return the hidden dice that match the bid, if there are others to roll again."""
    if not view.legal.show:
        return ()
    hidden, wild = without(view.hand, view.shown(view.seat)), view.ones_wild and not bid.pure
    dice = tuple(die for die in hidden if matching((die,), bid.face, ones_wild=wild))
    return dice if len(dice) < len(hidden) else ()


def showing(view: TurnView, bid: PlaceBid) -> PlaceBid:
    return replace(bid, show=worth_showing(view, bid))


def rivals_in_turn(view: TurnView, direction: str) -> list[int]:
    seats, step = len(view.dice_counts), -1 if direction == "down" else 1
    in_turn = ((view.seat + step * away) % seats for away in range(1, seats))
    return [seat for seat in in_turn if view.dice_counts[seat]]


def best_direction(view: TurnView) -> str | None:
    """Send the turn to the neighbour with fewer dice, who knows less about our bids."""
    if not view.legal.direction:
        return None
    rivals = rivals_in_turn(view, "up")
    return "down" if view.dice_counts[rivals[-1]] < view.dice_counts[rivals[0]] else "up"
