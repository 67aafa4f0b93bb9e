"""A round: its bids, and how it ended."""

from liarsdice_client.models.base import Model
from liarsdice_client.moves import Bid, Call, Exact, Move, OtherMove


class NamedMove(Model):
    type: str
    quantity: int = 0
    face: int = 0

    def playable(self) -> Move:
        known = (Bid(self.quantity, self.face), Call(), Exact())
        return next((move for move in known if move.type == self.type), OtherMove(self.type))


class PlacedBid(Model):
    seat: int
    quantity: int
    face: int
    auto: bool


class ShownHand(Model):
    seat: int
    dice: list[int]


class DiceChange(Model):
    seat: int
    delta: int


class Outcome(Model):
    number: int
    ended_by: str
    by: int | None
    auto: bool
    ones_wild: bool
    bid: PlacedBid | None
    count: int | None
    hands: list[ShownHand]
    changes: list[DiceChange]
    standing_order: bool = False


class RoundStarted(Model):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool


class RoundView(RoundStarted):
    locked_face: int | None
    bids: list[PlacedBid]


class RoundRecord(RoundView):
    hands: list[ShownHand] | None
    outcome: Outcome | None
