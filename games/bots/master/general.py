"""Plays any position, by the networks that self-play trained."""

from functools import cache
from importlib.resources import files

import numpy as np

from games.bots.master import network
from games.bots.master.features import BIDS_PER_FACE, features_of
from games.bots.master.positions import Array, positions_of
from games.engine.commands import Call, Exact, Move, PlaceBid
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
    seen = features_of(positions_of([view]))
    logits = network.run(_weights(view), seen).logits.astype(float)
    (chances,) = without_rare(network.softmax(logits, seen.allowed))
    return {
        _move(seen.quantities[0], index): float(chances[index])
        for index in np.flatnonzero(chances).tolist()
    }


def _move(quantities: Array, index: int) -> Move:
    face, slot = divmod(index, BIDS_PER_FACE)
    return PlaceBid(int(quantities[face, slot]), face + 1) if face < 6 else (Call(), Exact())[slot]


def worth(view: TurnView) -> dict[Move, float]:
    """Value each legal move that it has learned, from -1 for a lost die to 1 for a rival's."""
    every = np.broadcast_to(np.arange(1, view.dice_in_play + 1), (1, 6, view.dice_in_play))
    turn = positions_of([view])
    seen = features_of(turn, every)
    worths = network.run(_weights(view), seen).worth[0]
    # It has never tried a bid above those that it weighs. Such a bid is taken to be called.
    untried = every[0] > features_of(turn).quantities[0, :, -1:]
    of_bids = np.where(untried, 2 * seen.bids[0, ..., 0] - 1, worths[:-2].reshape(6, -1))
    return {
        move: float(
            of_bids[move.face - 1, move.quantity - 1]
            if isinstance(move, PlaceBid)
            else worths[-2 if isinstance(move, Call) else -1]
        )
        for move in view.legal.moves()
        if isinstance(move, PlaceBid | Call | Exact)
    }
