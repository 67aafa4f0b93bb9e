"""Sorts the steps of a replayed game into rounds, and finds what each mover could see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.engine.commands import Move
from games.engine.notation import move_in, mover_key
from games.engine.state import State
from games.engine.views import TurnView, seat_view
from games.verify.replay import Played

PLAYER, STAND_IN, STANDING_ORDER = "player", "stand_in", "standing_order"


@dataclass(frozen=True, slots=True)
class EndedRound:
    steps: Sequence[Played]

    @property
    def dealt(self) -> State:
        return self.steps[0].before

    @property
    def number(self) -> int:
        return self.dealt.round.number

    @property
    def played_out(self) -> bool:
        """Whether a move ended it, and not a player's leaving or the game's being stopped."""
        return any(move_in(event.type, event.data) for event in self.steps[-1].events)


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    view: TurnView
    move: Move
    made_by: str


def rounds_of(steps: Iterable[Played]) -> Iterator[EndedRound]:
    for _, of_one_round in groupby(steps, key=lambda step: step.before.round.number):
        yield EndedRound(list(of_one_round))


def turns_of(ended: EndedRound) -> Iterator[Turn]:
    for step in ended.steps:
        for event, logged in zip(step.events, step.logged, strict=True):
            if move := move_in(event.type, event.data):
                in_person = STAND_IN if event.data["auto"] else PLAYER
                made_by = (
                    STANDING_ORDER if logged["data"].members().get("standing_order") else in_person
                )
                view = seat_view(step.before, event.data[mover_key(event.type)])
                yield Turn(ended.number, view, move, made_by)
