"""A puzzle's position: all that one seat could see on its turn, and nothing else."""

from dataclasses import dataclass
from typing import Any, Self

from pydantic import TypeAdapter

from games.engine.dice import Dealer, Hand
from games.engine.rules import Rules
from games.engine.state import Bid, Round, Seat, State
from games.engine.views import TurnView, turn_view


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    seat: int
    hand: Hand
    dice_counts: tuple[int, ...]
    bids: tuple[Bid, ...] = ()
    lives: tuple[int, ...] = ()
    palifico: bool = False
    locked_face: int | None = None

    @classmethod
    def seen_in(cls, view: TurnView) -> Self:
        return cls(**{name: getattr(view, name) for name in cls.__slots__})

    @staticmethod
    def read(data: dict[str, Any]) -> "Position":
        return _STORED.validate_python(data)

    def write(self) -> Any:
        return _STORED.dump_python(self, mode="json")

    @property
    def state(self) -> State:
        """A game in this position, for the engine to say what is legal. Rivals hold ones."""
        counts = self.dice_counts
        hands = tuple(self.hand if s == self.seat else (1,) * n for s, n in enumerate(counts))
        opener = self.bids[0].seat if self.bids else self.seat
        lives = self.lives or (None,) * len(counts)
        return State(
            rules=self.rules,
            max_missed=1,
            dealer=Dealer(b"", ""),
            seats=tuple(Seat(dice, lives=left) for dice, left in zip(counts, lives, strict=True)),
            round=Round(1, opener, hands, self.palifico, self.locked_face, self.bids),
            turn=1,
            to_move=self.seat,
        )

    @property
    def view(self) -> TurnView:
        return turn_view(self.state)


_STORED = TypeAdapter(Position)
