"""Everything that can be asked of a game in progress."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PlaceBid:
    quantity: int
    face: int


@dataclass(frozen=True, slots=True)
class Call:
    pass


@dataclass(frozen=True, slots=True)
class Exact:
    pass


Move = PlaceBid | Call | Exact


@dataclass(frozen=True, slots=True)
class Play:
    """A seat's own move. With `turn`, it holds only if play has not moved on."""

    seat: int
    move: Move
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


@dataclass(frozen=True, slots=True)
class Miss:
    """The seat to move ran out of time. The stand-in's move is played unless this forfeits."""

    stand_in: Move
    # An operator ended the turn without waiting for its deadline.
    by_operator: bool = False


@dataclass(frozen=True, slots=True)
class Remove:
    """The operator forfeits a seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Cancel:
    """The server ends the game with no winner."""

    reason: str = "operator"


@dataclass(frozen=True, slots=True)
class CallTime:
    """The game's time is up. Each seat has used so many milliseconds of its clock."""

    clock_used: tuple[int, ...]
    # In milliseconds too. With none, nobody counts as stalling.
    limit: int | None = None


Command = Play | Resign | Miss | Remove | Cancel | CallTime
