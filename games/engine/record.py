"""The public record of a game: the mark of an export, and the form of its rounds."""

from typing import Annotated, TypedDict

from games.engine.events import Outcome, PlacedBid, ShownHand, placed
from games.engine.state import Round

FORMAT = "liarsdice-game"
# Raised only when a reader of the old format could not check the new one.
FORMAT_VERSION = 1


class RoundView(TypedDict):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    locked_face: Annotated[int | None, "Once set, only the quantity of this face may rise."]
    bids: list[PlacedBid]


class RoundRecord(RoundView):
    hands: Annotated[list[ShownHand] | None, "Null until the round has ended."]
    outcome: Outcome | None


def round_view(current: Round, *, dice_in_play: int, ones_wild: bool) -> RoundView:
    """List what everyone may see of a round. It never reads the hands."""
    return {
        "number": current.number,
        "opener": current.opener,
        "dice_in_play": dice_in_play,
        "ones_wild": ones_wild,
        "palifico": current.palifico,
        "locked_face": current.locked_face,
        "bids": [placed(bid) for bid in current.bids],
    }


def round_record(view: RoundView, outcome: Outcome | None) -> RoundRecord:
    return {**view, "hands": outcome["hands"] if outcome else None, "outcome": outcome}
