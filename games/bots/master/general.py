"""Plays any position, by the networks that self-play trained."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from importlib.resources import files

import numpy as np

from games.bots.master import network
from games.bots.master.features import BIDS_PER_FACE, features_of
from games.bots.master.positions import Array, Positions, positions_of
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.dice import Hand
from games.engine.rules import FACES
from games.engine.views import TurnView

# For two players, and for more.
DUELS_FILE, CROWDS_FILE = "duels.npz", "crowds.npz"
# Training keeps a small chance of every move, so as to learn its worth. Play drops those.
RARE = 0.05


@cache
def load(name: str) -> dict[str, Array]:
    with files(__package__).joinpath(name).open("rb") as file, np.load(file) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}


def _weights(view: TurnView) -> dict[str, Array]:
    return load(DUELS_FILE if sum(map(bool, view.dice_counts)) == 2 else CROWDS_FILE)


def without_rare(chances: Array) -> Array:
    kept: Array = chances * (chances >= RARE * chances.max(1, keepdims=True))
    kept /= kept.sum(1, keepdims=True)
    return kept


def policy(view: TurnView) -> dict[Move, float]:
    moves, chances = for_hands(view, [view.hand])
    return dict(zip(moves, chances[0].tolist(), strict=True))


def for_hands(view: TurnView, hands: Sequence[Hand]) -> tuple[list[Move], Array]:
    """Return the moves that these hands make in the view's place, and by hand their chances."""
    turn = positions_of([view])
    turns = Positions(*(getattr(turn, each.name).repeat(len(hands), 0) for each in fields(turn)))
    turns.hand[:] = (np.array(hands)[..., None] == FACES).sum(1)
    quantities, chances = for_turns(turns)
    columns: dict[Move, Array] = defaultdict(lambda: np.zeros(len(hands)))
    for hand, index in np.argwhere(chances).tolist():
        columns[_move(quantities[hand], index)][hand] = chances[hand, index]
    return list(columns), np.stack(list(columns.values()), 1)


def for_turns(turns: Positions) -> tuple[Array, Array]:
    """Return, by turn, the quantities weighed on each face, and the chance of each move.

    The moves are those bids, the call and exact. Either all the turns have two players, or none.
    """
    seen, weights = features_of(turns), load(CROWDS_FILE if turns.dice[0, 2] else DUELS_FILE)
    logits = network.run(weights, seen).logits.astype(float)
    return seen.quantities, without_rare(network.softmax(logits, seen.allowed))


def _move(quantities: Array, index: int) -> Move:
    face, slot = divmod(index, BIDS_PER_FACE)
    return PlaceBid(int(quantities[face, slot]), face + 1) if face < 6 else (Call(), Exact())[slot]
