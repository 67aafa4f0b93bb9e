"""What the engine reports. Every event is public: a hand appears only once its round is over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, TypedDict

from games.engine.rules import Rules
from games.engine.state import Bid


@dataclass(frozen=True, slots=True)
class Event:
    type: str
    data: Mapping[str, Any]


class PlacedBid(TypedDict):
    """A claim that the table holds at least `quantity` dice of `face`."""

    seat: int
    quantity: int
    face: int
    auto: Annotated[bool, "The server made this bid for a player whose turn was missed."]
    pure: NotRequired[Annotated[bool, "Ones do not count towards it. Given under zhai."]]
    direction: NotRequired[Annotated[str, "`up` or `down`, if this opening bid chose."]]
    show: NotRequired[Annotated[list[int], "Dice that the bidder showed, to roll the rest again."]]


class NamedMove(TypedDict):
    """As POST /games/{id}/moves takes it."""

    type: Annotated[str, "`bid`, `call`, `exact` or `pass`. More may come."]
    quantity: NotRequired[int]
    face: NotRequired[int]
    pure: NotRequired[bool]
    direction: NotRequired[str]
    show: NotRequired[list[int]]


class MoveMade(TypedDict):
    """A move that is not a bid, and does not end the round."""

    seat: int
    move: NamedMove
    auto: bool


class ShownHand(TypedDict):
    seat: int
    dice: list[int]
    counts: NotRequired[Annotated[int, "What the hand added to the count. Given with patterns."]]


class DiceChange(TypedDict):
    seat: int
    delta: Annotated[int, "Dice, or lives at a table that plays with them."]


class DoubtedPass(TypedDict):
    seat: int
    held: Annotated[bool, "The passer held what a pass claims, so the caller lost."]


class Outcome(TypedDict):
    """How a round ended, with every hand."""

    number: int
    ended_by: Annotated[
        str, "`call`, `exact`, `resign`, `forfeit`, `time` or `cancel`. More may come."
    ]
    by: Annotated[int | None, "The seat that ended it; null if no player did."]
    auto: bool
    ones_wild: Annotated[bool, "False too if the bid was pure."]
    bid: PlacedBid | None
    count: Annotated[int | None, "Dice that matched the bid; null in a void round."]
    hands: list[ShownHand]
    changes: list[DiceChange]
    standing_order: NotRequired[Annotated[bool, "The caller's standing order made the call."]]
    out_of_turn: NotRequired[Annotated[bool, "The call or exact was said out of turn."]]
    doubted_pass: NotRequired[
        Annotated[DoubtedPass, "The call doubted this pass, so `count` decided nothing."]
    ]


class GameStarted(TypedDict):
    opener: int
    salt: str


class RoundStarted(TypedDict):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    blind: NotRequired[Annotated[bool, "Obligar: only those with one die see their hand."]]


class TurnMissed(TypedDict):
    seat: int
    missed: Annotated[int, "Turns missed in a row, this one included."]
    by_operator: NotRequired[Annotated[bool, "An operator ended the turn, and not its deadline."]]


class PlayerOut(TypedDict):
    seat: int
    place: int
    reason: Annotated[str, "`no_dice`, `resigned`, `forfeited` or `removed`. More may come."]


class FinalPlace(TypedDict):
    seat: int
    place: int


class TimeCalled(TypedDict):
    """`game_finished` follows."""

    clock_used_ms: Annotated[list[int], "For each seat. It decides between equal numbers of dice."]
    places: Annotated[list[FinalPlace], "Of those who were still in, best first."]
    stalled: NotRequired[Annotated[list[int], "Seats placed behind the rest for stalling, if any."]]


class GameFinished(TypedDict):
    winner: int


class GameCancelled(TypedDict):
    reason: Annotated[
        str,
        "`unfilled`, `deserted`, `unplayed`, `operator`, `tournament`, `host` or `manager`."
        " More may come.",
    ]


# The shape of each event's data, by the event's type.
SHAPES: Mapping[str, type] = {
    "game_started": GameStarted,
    "round_started": RoundStarted,
    "bid_placed": PlacedBid,
    "move_made": MoveMade,
    "turn_missed": TurnMissed,
    "round_ended": Outcome,
    "player_out": PlayerOut,
    "time_called": TimeCalled,
    "game_finished": GameFinished,
    "game_cancelled": GameCancelled,
}


def placed(bid: Bid, rules: Rules) -> PlacedBid:
    """Return a bid as the log has it, with only the fields that the table's rules use."""
    data = PlacedBid(seat=bid.seat, quantity=bid.quantity, face=bid.face, auto=bid.auto)
    if rules.ones == "zhai":
        data["pure"] = bid.pure
    if bid.direction:
        data["direction"] = bid.direction
    if bid.show:
        data["show"] = list(bid.show)
    return data
