"""The moves."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Bid:
    """All the hands together hold at least `quantity` of `face`.

    Where the rules allow it, ones do not count towards a `pure` bid, an opening bid sets the
    `direction` to `up` or `down`, and `show` names dice to show while the rest are rolled again.
    """

    quantity: int
    face: int
    _: KW_ONLY
    pure: bool = False
    direction: str | None = None
    show: Sequence[int] = ()
    type: str = field(default="bid", init=False, repr=False)

    def __post_init__(self) -> None:
        # So that a bid made with a list can still be compared and hashed.
        object.__setattr__(self, "show", tuple(self.show))


@dataclass(frozen=True)
class Call:
    """The standing bid is false or, straight after a pass, that pass is a bluff."""

    type: str = field(default="call", init=False, repr=False)


@dataclass(frozen=True)
class Exact:
    """The standing bid is spot on."""

    type: str = field(default="exact", init=False, repr=False)


@dataclass(frozen=True)
class Pass:
    """A paso: the bid stands, and you claim five different faces, five alike, or three and two."""

    type: str = field(default="pass", init=False, repr=False)


@dataclass(frozen=True)
class Resign:
    """Give up the game."""

    type: str = field(default="resign", init=False, repr=False)


@dataclass(frozen=True)
class OtherMove:
    """Any move in `legal.others`, by its type, whether or not it has a class of its own."""

    type: str


Move = Bid | Call | Exact | Pass | Resign | OtherMove


def fields_of(move: Move) -> dict[str, Any]:
    """Return the fields of a request for the move, with None for each that need not be sent."""
    if not isinstance(move, Move):
        kinds = "Bid(quantity, face), Call(), Exact(), Pass() or Resign()"
        raise TypeError(f"A move is {kinds}: {move!r}")
    fields = asdict(move)
    if isinstance(move, Bid):
        fields |= {"pure": move.pure or None, "show": move.show or None}
    return fields
