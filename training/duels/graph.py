"""Lays a round out as nodes and edges in arrays, for the walks in `walks.c`."""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from games.bots.master.ladder import CALL, History, Ladder
from games.bots.master.positions import Array
from games.bots.master.solved import FORGOTTEN, shared_node

LANES = 8
NODE = np.dtype(
    [(name, "i4") for name in ("seat", "standing", "shared", "first_edge", "edges", "first_row")]
)
EDGE = np.dtype([("move", "i4"), ("child", "i4"), ("used", "i4"), ("traffic", "f4")])
FLAGS = (
    "-O3 -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -fno-math-errno"
    " -Wno-psabi -shared -fPIC"
)


class Round(ctypes.Structure):
    """The struct of the same name in `walks.c`."""

    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("nodes", "edges", "regrets", "weights")),
        *((name, ctypes.c_void_p * 2) for name in ("dealt", "held", "truth")),
        ("quantities", ctypes.c_void_p),
        *((name, ctypes.c_uint64) for name in ("random", "work")),
        ("width", ctypes.c_int32 * 2),
        *((name, ctypes.c_int32) for name in ("walker", "iterations")),
        *((name, ctypes.c_float) for name in ("cut", "regret_weight", "strategy_weight")),
    )


@cache
def walks() -> ctypes.CDLL:
    """Compile `walks.c` for this very processor, and load it."""
    source, compiler = Path(__file__).with_name("walks.c"), os.environ.get("CC", "cc")
    with TemporaryDirectory() as folder:
        built = f"{folder}/walks.so"
        try:
            subprocess.run([*compiler.split(), *FLAGS.split(), "-o", built, source], check=True)
        except FileNotFoundError:
            raise SystemExit(f"This needs a C compiler, and there is no `{compiler}`.") from None
        library = ctypes.CDLL(built)
    library.self_play.restype = ctypes.c_double
    return library


class Graph:
    """It starts with the shared nodes, and has room for `spare` runs of bids to get their own."""

    def __init__(self, ladder: Ladder, spare: int) -> None:
        self.ladder = ladder
        self.widths = [-(-len(dealt) // LANES) for dealt in ladder.dealt]
        self.names: list[History] = [(), *((bid,) for bid in ladder.legal(()))]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        # For each seat and standing bid, where the moves that follow lead.
        children: dict[History, list[int]] = {}
        for name in self.names:
            if (key := self._kind(name)) not in children:
                children[key] = [self._child(name, move) for move in ladder.legal(name)]
        edges = sum(len(ladder.legal(name)) for name in self.names) + spare * len(ladder.moves)
        self.nodes = np.zeros(len(self.names) + spare, NODE)
        self.edges = np.zeros(edges, EDGE)
        self.regrets, self.weights = (_aligned(edges * max(self.widths)) for _ in range(2))
        self.edges_taken = self.rows_taken = 0
        for number, name in enumerate(self.names):
            self._lay_out(number, children[self._kind(name)])

        self.round = Round(width=tuple(self.widths), quantities=ladder.quantities.ctypes.data)
        for field in ("nodes", "edges", "regrets", "weights"):
            setattr(self.round, field, getattr(self, field).ctypes.data)
        # Kept here, because the struct holds only their addresses.
        self._by_seat = {
            field: [_padded(figures) for figures in getattr(ladder, field)]
            for field in ("dealt", "held", "truth")
        }
        for field, arrays in self._by_seat.items():
            setattr(self.round, field, tuple(array.ctypes.data for array in arrays))

    def edges_of(self, number: int) -> Array:
        _, _, _, first, count, _ = self.nodes[number].item()
        return self.edges[first : first + count]

    def rows_of(self, figures: Array, number: int) -> Array:
        """Return a node's part of `regrets` or `weights`, by move and hand."""
        seat, _, _, _, count, first = self.nodes[number].item()
        rows = figures[first : first + count * self.widths[seat]].reshape(count, -1)
        return rows[:, : len(self.ladder.dealt[seat])]

    def add(self, history: History) -> tuple[int, int]:
        """Give these bids a node of their own. Return its number, and that of the shared one."""
        edges = self.edges_of(self.numbers[history[:-1]])
        place = self.ladder.legal(history[:-1]).index(history[-1])
        number, shared = len(self.names), int(edges["child"][place])
        self.names.append(history)
        self.numbers[history] = edges["child"][place] = number
        self._lay_out(number, self.edges_of(shared)["child"])
        return number, shared

    def _kind(self, name: History) -> History:
        return name if len(name) < 2 else (FORGOTTEN, len(name) % 2, name[-1])

    def _child(self, name: History, move: int) -> int:
        if move == CALL:
            return 0
        child = shared_node((*name, move))
        if child not in self.numbers:
            self.numbers[child] = len(self.names)
            self.names.append(child)
        return self.numbers[child]

    def _lay_out(self, number: int, children: Array | list[int]) -> None:
        name = self.names[number]
        seat, moves = len(name) % 2, self.ladder.legal(name)
        standing, shared = name[-1] if name else 0, FORGOTTEN in name
        self.nodes[number] = seat, standing, shared, self.edges_taken, len(moves), self.rows_taken
        edges = self.edges_of(number)
        edges["move"], edges["child"] = moves, children
        self.edges_taken += len(moves)
        self.rows_taken += len(moves) * self.widths[seat]


def _aligned(rows: int) -> Array:
    """Return rows of zeros aligned as the vector instructions need."""
    flat = np.zeros((rows + 1) * LANES, np.float32)
    start = -flat.ctypes.data // flat.itemsize % LANES
    return flat[start : start + rows * LANES].reshape(rows, LANES)


def _padded(figures: Array) -> Array:
    rows = np.atleast_2d(figures)
    padded = _aligned(len(rows) * -(-rows.shape[1] // LANES)).reshape(len(rows), -1)
    padded[:, : rows.shape[1]] = rows
    return padded
