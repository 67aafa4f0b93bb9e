"""A round: its bids, and how it ended."""

from liarsdice_client.models.base import Model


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
