"""A game in progress, as immutable values.

A field that is added to `Bid`, `Seat` or `Round` is stored with no further work. Give it a
default, which is the value that games already in progress will have.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from games.engine.dice import Dealer, Hand
from games.engine.faces import ones_are_wild
from games.engine.rules import RULES_VERSION, Rules


@dataclass(frozen=True, slots=True)
class Bid:
    seat: int
    quantity: int
    face: int
    auto: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    dice_count: int
    bot: bool = False
    missed: int = 0
    place: int | None = None
    # Has made a move in person. Resigning and stand-in moves do not count.
    moved: bool = False
    palifico_spent: bool = False


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    opener: int
    # One hand for each seat; empty for a seat that is out.
    hands: tuple[Hand, ...] = field(repr=False)
    palifico: bool = False
    locked_face: int | None = None
    bids: tuple[Bid, ...] = ()

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def dice_in_play(self) -> int:
        return sum(map(len, self.hands))


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    max_missed: int
    dealer: Dealer
    seats: tuple[Seat, ...]
    # The round being played, or the last one once the game is over.
    round: Round
    turn: int
    # None once the game is over.
    to_move: int | None
    winner: int | None = None
    rules_version: int = RULES_VERSION

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def ones_wild(self) -> bool:
        return ones_are_wild(self.rules, palifico=self.round.palifico)

    @property
    def live_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.dice_count]

    @property
    def unplayed(self) -> bool:
        """Whether no person has made a move."""
        return not any(seat.moved for seat in self.seats if not seat.bot)

    def with_seat(self, number: int, **changes: Any) -> "State":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def next_turn(self, current: Round) -> "State":
        """Return the state in which the round stands as given, and the next seat is to move."""
        assert self.to_move is not None
        to_move = self.live_from(self.to_move + 1)
        return replace(self, round=current, turn=self.turn + 1, to_move=to_move)

    def live_from(self, seat: int) -> int:
        """Return that seat if it is still in, or else the next one that is."""
        while not self.seats[seat % len(self.seats)].dice_count:
            seat += 1
        return seat % len(self.seats)


def matching(hand: Hand, face: int, *, ones_wild: bool) -> int:
    """Return how many dice of a hand count towards a bid on this face."""
    return sum(die == face or (ones_wild and die == 1) for die in hand)
