"""Solves one round, and turns the result into a table."""

import ctypes
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.master.ladder import CALL, WAIT, Duel, History, Ladder
from games.bots.master.positions import Array
from games.bots.master.solved import FORGOTTEN, Stored, pack
from training.duels.graph import Graph, walks

# One unit of work takes two or three seconds.
ROWS_IN_A_UNIT = 400_000_000
# The busiest runs of bids get nodes of their own in so many steps, over this part of the work.
GROWTH_STEPS, GROWTH_PART = 8, 0.35
# The largest square root that is stored in a round's first two moves, or with few dice.
FINE = 60
# A move is left out if it has less than this part of the least weight that could be stored.
RARE = 0.6
# A node leaves out the hands that come to it with less than so many grains, or so much less often
# than the hand that comes most.
LEAST_GRAINS, RARE_HAND = 0.1, 0.012
# A shared node's weights are small because they include the chance of the rival's bids.
SHARED_WEIGHT = 4


class Effort(NamedTuple):
    work: float
    nodes: int
    # Bids that are less likely than this are sampled.
    sampled_below: float
    # The chance, of a hand and its moves, to which the table is precise.
    grain: float
    # The largest square root that is stored where `FINE` does not apply.
    finest: int = 9


def table_for(duel: Duel, effort: Effort, seed: int) -> bytes:
    """Where a seat could wait, `master` never does, but must stand up to an opener who does.

    So each seat's strategy comes from a round of its own.
    """
    ladder = Ladder(duel)
    if not ladder.may_wait:
        return pack(ladder, _stored(_solve(ladder, effort, seed), effort))
    smaller = effort._replace(work=effort.work / 3, nodes=effort.nodes // 3)
    larger = effort._replace(work=effort.work - smaller.work, nodes=effort.nodes - smaller.nodes)
    opener = _stored(_solve(Ladder(duel, may_wait=False), smaller, seed), effort)
    nodes = {name: node for name, node in opener.items() if len(name) % 2 == 0}
    for name, node in _stored(_solve(ladder, larger, seed), effort).items():
        # A review may ask what the opener should do after having waited.
        if len(name) % 2 or WAIT in name[-2:]:
            nodes[name] = node
    # The way to a node must be known too.
    for name in [name for name in nodes if FORGOTTEN not in name]:
        for length in range(len(name)):
            nodes.setdefault(name[:length], ([], np.zeros(0)))
    return pack(ladder, nodes)


def _solve(ladder: Ladder, effort: Effort, seed: int) -> Graph:
    graph = Graph(ladder, effort.nodes)
    graph.round.cut, graph.round.random = effort.sampled_below, seed

    def work_until(part: float) -> None:
        rows = ctypes.c_uint64(int(part * effort.work * ROWS_IN_A_UNIT))
        walks().iterate(ctypes.byref(graph.round), rows)

    for step in range(1, GROWTH_STEPS + 1):
        work_until(GROWTH_PART * step / GROWTH_STEPS)
        _grow(graph, effort.nodes // GROWTH_STEPS)
    work_until(1)
    if not np.isfinite(graph.weights[: graph.rows_taken]).all():
        raise ArithmeticError(f"The solver overflowed on {ladder.duel.name}.")
    return graph


def _grow(graph: Graph, count: int) -> None:
    """Give nodes to the busiest runs of bids that lack one. Each starts as the shared node is."""
    nodes, edges = graph.nodes[: len(graph.names)], graph.edges[: graph.edges_taken]
    parents, children = np.repeat(np.arange(len(nodes)), nodes["edges"]), nodes[edges["child"]]
    wanted = (nodes["shared"][parents] == 0) & (children["shared"] == 1) & (children["edges"] > 1)
    traffic = edges["traffic"] * wanted
    for edge in np.argsort(-traffic, kind="stable")[: min(count, np.count_nonzero(traffic))]:
        new, shared = graph.add((*graph.names[parents[edge]], int(edges["move"][edge])))
        graph.rows_of(graph.regrets, new)[:] = graph.rows_of(graph.regrets, shared)
        graph.edges_of(new)["used"] = graph.edges_of(shared)["used"]
    edges["traffic"] *= 0.3


def _stored(graph: Graph, effort: Effort) -> dict[History, Stored]:
    ladder, nodes, lots = graph.ladder, {}, np.random.default_rng(graph.round.random)
    one_grain = effort.grain * graph.rows_of(graph.weights, 0).sum()
    for number, name in enumerate(graph.names):
        seat, legal, shared = len(name) % 2, ladder.legal(name), FORGOTTEN in name
        weights = graph.rows_of(graph.weights, number)
        if legal[0] == CALL and len(legal) > 1:
            # Early iterations leave traces of moves that the hand alone shows to be wrong.
            weights[0] *= ladder.held[seat][name[-1]] < ladder.quantities[name[-1]]
            weights[1:] *= ladder.truth[seat][name[-1]] > 0
        made = np.flatnonzero(weights.any(1))
        members = _members(ladder, seat, name[-1:])
        grains = weights[made] @ members / one_grain * (SHARED_WEIGHT if shared else 1)
        fine = len(name) < 2 or sum(ladder.duel.dice) <= 4
        roots = _rounded(grains, FINE if fine else effort.finest, lots)
        if not shared and len(name) > 1:
            reach = grains.sum(0) / (ladder.dealt[seat] @ members)
            roots *= (grains.sum(0) > LEAST_GRAINS) & (reach > RARE_HAND * reach.max())
        kept = roots.any(1)
        if kept.any() or not shared:
            nodes[name] = np.array(legal)[made[kept]].tolist(), roots[kept]
    return nodes


@lru_cache(maxsize=256)
def _members(ladder: Ladder, seat: int, standing: History) -> Array:
    """By hand and group: 1 if the hand is in the group."""
    groups = ladder.groups(seat, standing)
    members: Array = np.eye(groups.max() + 1, dtype=np.float32)[groups]
    return members


def _rounded(grains: Array, finest: int, lots: np.random.Generator) -> Array:
    """Return square roots as bytes, so that the more a hand is played, the finer it is stored.

    Rounding up or down at random keeps each move's weight right on average over the hands.
    """
    likeliest = grains.max(0, initial=1e-30)
    shares = grains / likeliest
    top = np.clip(np.rint(np.sqrt(likeliest)), 1, finest)
    squares = shares * top**2 * (shares > RARE / top**2)
    roots = np.floor(np.sqrt(squares))
    roots += lots.random(roots.shape) * (2 * roots + 1) < squares - roots**2
    rounded: Array = roots.astype(np.uint8)
    return rounded
