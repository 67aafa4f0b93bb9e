"""What the engine reports. Every event is public: a hand appears only once its round is over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, TypedDict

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


class NamedMove(TypedDict):
    """As POST /games/{id}/moves takes it."""

    type: Annotated[str, "`bid`, `call` or `exact`. More may come."]
    quantity: NotRequired[int]
    face: NotRequired[int]


class MoveMade(TypedDict):
    """A move that is not a bid, and does not end the round."""

    seat: int
    move: NamedMove
    auto: bool


class ShownHand(TypedDict):
    seat: int
    dice: list[int]


class DiceChange(TypedDict):
    seat: int
    delta: int


class Outcome(TypedDict):
    """How a round ended, with every hand."""

    number: int
    ended_by: Annotated[
        str, "`call`, `exact`, `resign`, `forfeit`, `time` or `cancel`. More may come."
    ]
    by: Annotated[int | None, "The seat that ended it; null if no player did."]
    auto: bool
    ones_wild: bool
    bid: PlacedBid | None
    count: Annotated[int | None, "Dice that matched the bid; null in a void round."]
    hands: list[ShownHand]
    changes: list[DiceChange]
    standing_order: NotRequired[Annotated[bool, "The caller's standing order made the call."]]


class GameStarted(TypedDict):
    opener: int
    salt: str


class RoundStarted(TypedDict):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool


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


def placed(bid: Bid) -> PlacedBid:
    return {"seat": bid.seat, "quantity": bid.quantity, "face": bid.face, "auto": bid.auto}
