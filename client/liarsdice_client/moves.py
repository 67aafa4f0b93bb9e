"""The moves."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Bid:
    """All the hands together hold at least `quantity` of `face`."""

    quantity: int
    face: int
    type: str = field(default="bid", init=False, repr=False)


@dataclass(frozen=True)
class Call:
    """The standing bid is false."""

    type: str = field(default="call", init=False, repr=False)


@dataclass(frozen=True)
class Exact:
    """The standing bid is spot on."""

    type: str = field(default="exact", init=False, repr=False)


@dataclass(frozen=True)
class Resign:
    """Give up the game."""

    type: str = field(default="resign", init=False, repr=False)


@dataclass(frozen=True)
class OtherMove:
    """Any move in `legal.others`, by its type, whether or not it has a class of its own."""

    type: str


Move = Bid | Call | Exact | Resign | OtherMove
