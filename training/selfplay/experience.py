"""Plays rounds against itself, and works out what each move turned out to be worth."""

from dataclasses import dataclass, fields
from typing import Any, Protocol, TypeVar

import numpy as np

from games.bots.master import network
from games.bots.master.features import BIDS_PER_FACE, Features
from games.bots.master.positions import Array

T = TypeVar("T", Features, "Lessons")

CALL = 6 * BIDS_PER_FACE
# The share of moves made at random. It learns what they cost, and how to answer them.
SLIPS = 0.03
# How far a move's worth rests on what happened later, and not on the next estimate.
HINDSIGHT = 0.6


@dataclass(frozen=True, slots=True)
class Lessons:
    move: Array
    # The chance that the policy would have made it, over the chance that it was made.
    weight: Array
    worth: Array
    # Of a call and of exact, which the hands settle whether or not they were made.
    ending_worth: Array
    truth: Array


class Practice(Protocol):
    """Rounds that are played in step. Each answer is for those still `playing`."""

    playing: Array
    # How many rounds there are, and the most seats at one.
    shape: tuple[int, int]

    @property
    def movers(self) -> Array: ...

    def seen(self) -> Features: ...

    def endings(self) -> Array:
        """By [round, call or exact, seat]: what it would be worth if the mover ended the round."""

    def truths(self, seen: Features) -> Array:
        """How likely each bid is to be true, to someone who sees every hand."""

    def make(self, seen: Features, moves: Array) -> None: ...


def draw(chances: Array, lots: np.random.Generator) -> Array:
    sums = chances.cumsum(1)
    drawn: Array = (sums <= lots.random((len(sums), 1)) * sums[:, -1:]).sum(1)
    return drawn


def play(
    weights: network.Weights, rounds: Practice, lots: np.random.Generator
) -> tuple[Features, Lessons]:
    later = np.zeros(rounds.shape, np.float32)
    turns = []
    while len(rows := rounds.playing):
        each, movers, seen = np.arange(len(rows)), rounds.movers, rounds.seen()
        layers = network.run(weights, seen)
        policy = network.softmax(layers.logits, seen.allowed)
        played = policy * (1 - SLIPS) + SLIPS * network.softmax(policy * 0, seen.allowed)
        moves = draw(played, lots)
        endings = rounds.endings()
        ended = moves >= CALL
        later[rows[ended]] = endings[ended, moves[ended] - CALL]
        lessons = Lessons(
            move=moves,
            weight=policy[each, moves] / played[each, moves],
            worth=np.empty(len(rows), np.float32),
            ending_worth=endings[each, :, movers],
            truth=rounds.truths(seen).reshape(len(rows), -1),
        )
        expected = (policy * layers.worth).sum(1), layers.worth[each, moves]
        turns.append((seen, lessons, (rows, movers), expected))
        rounds.make(seen, moves)
    # Retrace: a seat's next turn stands for all that follows, corrected by how that turn went.
    for _, lessons, seats, (of_turn, of_move) in reversed(turns):
        lessons.worth[:] = later[seats]
        trust = HINDSIGHT * np.minimum(lessons.weight, 1) * (lessons.move < CALL)
        later[seats] = of_turn + trust * (lessons.worth - of_move)
    return _joined([turn[0] for turn in turns]), _joined([turn[1] for turn in turns])


def _joined(parts: list[T]) -> T:
    names = [field.name for field in fields(parts[0])]
    return type(parts[0])(*(np.concatenate([getattr(p, name) for p in parts]) for name in names))


def some(whole: T, rows: Any) -> T:
    return type(whole)(*(getattr(whole, field.name)[rows] for field in fields(whole)))
