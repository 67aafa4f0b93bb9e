"""The public record of a game: the mark of an export, and the form of its rounds."""

from typing import Annotated, NotRequired, TypedDict

from games.engine.events import Outcome, PlacedBid, ShownHand, placed
from games.engine.rules import Rules
from games.engine.state import Round

FORMAT = "liarsdice-game"
# Raised only when a reader of the old format could not check the new one.
FORMAT_VERSION = 1


class PassMade(TypedDict):
    seat: int
    after: Annotated[int, "How many bids the round had when the seat passed."]


class RoundView(TypedDict):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    locked_face: Annotated[int | None, "Once set, only the quantity of this face may rise."]
    bids: list[PlacedBid]
    passes: NotRequired[Annotated[list[PassMade], "Given at a table with paso."]]


class RoundRecord(RoundView):
    hands: Annotated[list[ShownHand] | None, "Null until the round has ended."]
    outcome: Outcome | None


def round_view(current: Round, rules: Rules, *, dice_in_play: int, ones_wild: bool) -> RoundView:
    """List what everyone may see of a round. It never reads the hands."""
    view: RoundView = {
        "number": current.number,
        "opener": current.opener,
        "dice_in_play": dice_in_play,
        "ones_wild": ones_wild,
        "palifico": current.palifico,
        "locked_face": current.locked_face,
        "bids": [placed(bid, rules) for bid in current.bids],
    }
    if rules.passing != "off":
        view["passes"] = [{"seat": each.seat, "after": each.after} for each in current.passes]
    return view


def round_record(view: RoundView, outcome: Outcome | None) -> RoundRecord:
    return {**view, "hands": outcome["hands"] if outcome else None, "outcome": outcome}
