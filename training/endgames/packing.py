"""Rounds a solved strategy into the bytes of a table."""

import numpy as np

from games.bots.master.endgames_table import PARTS
from training.endgames.solver import Level, Moves, Solver

# A move rarer than this is mostly left over from early iterations, and is dropped.
RARE = 0.002


def pack(solver: Solver) -> bytes:
    return b"".join(map(_shares, solver.levels, solver.average()))


def _shares(level: Level, moves: Moves) -> bytes:
    kept = level.normalised(
        Moves(moves.bids * (moves.bids >= RARE), moves.call * (moves.call >= RARE))
    )
    # Rounding the running total, not each share, makes the shares of a hand add up exactly.
    running = kept.call * PARTS
    shares = np.empty(kept.bids.shape, np.uint8)
    for parents, children in level.runs:
        before = np.rint(running[parents])
        running[parents] += kept.bids[children] * PARTS
        shares[children] = np.rint(running[parents]) - before
    return shares.tobytes()
