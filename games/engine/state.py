"""A game in progress, as immutable values.

A field that is added to `Bid`, `Seat` or `Round` is stored with no further work. Give it a
default, which is the value that games already in progress will have.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from games.engine.dice import Dealer, Hand
from games.engine.faces import ones_are_wild
from games.engine.hands import without, worth
from games.engine.rules import RULES_VERSION, Rules


@dataclass(frozen=True, slots=True)
class Bid:
    seat: int
    quantity: int
    face: int
    auto: bool = False
    # Ones do not count towards it.
    pure: bool = False
    # The way that an opening bid sends the turn, where the opener chooses.
    direction: str | None = None
    # The dice that the bidder showed with it, before rolling the rest again.
    show: Hand = ()


@dataclass(frozen=True, slots=True)
class Paso:
    seat: int
    # How many bids the round had when the seat passed.
    after: int


@dataclass(frozen=True, slots=True)
class Seat:
    dice_count: int
    bot: bool = False
    missed: int = 0
    place: int | None = None
    # Has made a move in person. Resigning and stand-in moves do not count.
    moved: bool = False
    palifico_spent: bool = False
    # None where dice are lost. A seat that loses its last life gives up its dice too.
    lives: int | None = None

    @property
    def stake(self) -> int:
        """What the seat has left to lose: its lives, or else its dice."""
        return self.dice_count if self.lives is None else self.lives

    def changed_by(self, delta: int) -> "Seat":
        """Return the seat once it has regained or lost so many dice, or lives."""
        if self.lives is None:
            return replace(self, dice_count=self.dice_count + delta)
        lives = self.lives + delta
        return replace(self, lives=lives, dice_count=self.dice_count if lives else 0)


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    opener: int
    # One hand for each seat as it is now, shown dice included; empty for a seat that is out.
    hands: tuple[Hand, ...] = field(repr=False)
    palifico: bool = False
    locked_face: int | None = None
    bids: tuple[Bid, ...] = ()
    passes: tuple[Paso, ...] = ()

    @property
    def standing(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def dice_in_play(self) -> int:
        return sum(map(len, self.hands))

    @property
    def direction(self) -> str:
        return direction_of(self.bids)

    @property
    def passer(self) -> int | None:
        """The seat that has just passed, if the last move was a pass."""
        return passer_in(self.passes, self.bids)

    def shown(self, seat: int) -> Hand:
        return shown_in(self.bids, seat)

    def hidden(self, seat: int) -> Hand:
        return without(self.hands[seat], self.shown(seat))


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

    @property
    def blind_round(self) -> bool:
        return self.round.palifico and self.rules.last_die == "obligar"

    def is_blind(self, seat: int) -> bool:
        """Whether the seat may not see its own hand."""
        return self.blind_round and len(self.round.hands[seat]) > 1 and not self.over

    def seen_by(self, seat: int) -> Hand:
        """Return the seat's hand as its own player may see it. Show a hand in no other way."""
        return () if self.is_blind(seat) else self.round.hands[seat]

    def worth(self, hand: Hand, bid: Bid) -> int:
        """Return what a hand adds to the count for a bid of this round."""
        wild = self.ones_wild and not bid.pure
        return worth(hand, bid.face, ones_wild=wild, patterns=self.rules.patterns == "on")

    def with_seat(self, number: int, **changes: Any) -> "State":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def next_turn(self, current: Round) -> "State":
        """Return the state in which the round stands as given, and the next seat is to move."""
        assert self.to_move is not None
        step = -1 if current.direction == "down" else 1
        to_move = self.live_from(self.to_move + step, step)
        return replace(self, round=current, turn=self.turn + 1, to_move=to_move)

    def live_from(self, seat: int, step: int = 1) -> int:
        """Return that seat if it is still in, or else the next one that is."""
        while not self.seats[seat % len(self.seats)].dice_count:
            seat += step
        return seat % len(self.seats)


def direction_of(bids: tuple[Bid, ...]) -> str:
    """Return the way that the turn passes in a round with these bids."""
    return "down" if bids and bids[0].direction == "down" else "up"


def passer_in(passes: tuple[Paso, ...], bids: tuple[Bid, ...]) -> int | None:
    return passes[-1].seat if passes and passes[-1].after == len(bids) else None


def shown_in(bids: tuple[Bid, ...], seat: int) -> Hand:
    """Return every die that a seat has shown with these bids."""
    return tuple(sorted(die for bid in bids if bid.seat == seat for die in bid.show))
