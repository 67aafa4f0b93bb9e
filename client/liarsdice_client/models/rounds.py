"""A round: its bids, and how it ended."""

from liarsdice_client.models.base import Model
from liarsdice_client.moves import Bid, Call, Exact, Move, OtherMove, Pass


class NamedMove(Model):
    type: str
    quantity: int = 0
    face: int = 0
    pure: bool = False
    direction: str | None = None
    show: list[int] = []

    def playable(self) -> Move:
        bid = Bid(
            self.quantity, self.face, pure=self.pure, direction=self.direction, show=self.show
        )
        known = (bid, Call(), Exact(), Pass())
        return next((move for move in known if move.type == self.type), OtherMove(self.type))


class PlacedBid(Model):
    seat: int
    quantity: int
    face: int
    auto: bool
    pure: bool = False
    direction: str | None = None
    show: list[int] = []


class LiveBid(PlacedBid):
    pure: bool


class PassMade(Model):
    """A pass, made `after` so many of the round's bids."""

    seat: int
    after: int


class ShownHand(Model):
    """`counts` is what the hand added to the count, at a table with patterns."""

    seat: int
    dice: list[int]
    counts: int | None = None


class DiceChange(Model):
    """Of dice, or of lives at a table that plays with them."""

    seat: int
    delta: int


class DoubtedPass(Model):
    seat: int
    held: bool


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
    out_of_turn: bool = False
    doubted_pass: DoubtedPass | None = None


class RoundStarted(Model):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    blind: bool = False


class RoundView(RoundStarted):
    locked_face: int | None
    bids: list[LiveBid]
    blind: bool
    direction: str
    passes: list[PassMade]

    @property
    def passer(self) -> int | None:
        """The seat that has just passed, if the last move was a pass. A call doubts that pass."""
        return next((each.seat for each in self.passes if each.after == len(self.bids)), None)


class RoundRecord(Model):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    locked_face: int | None
    bids: list[PlacedBid]
    passes: list[PassMade] = []
    hands: list[ShownHand] | None
    outcome: Outcome | None
