"""A solved two-player round: how it is stored, and how often each hand makes each move.

The strategy is kept in nodes. A run of bids that comes up often has a node of its own. Any other
run shares a node with all that end in the same two bids by the same seats.
"""

import lzma
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate

import numpy as np

from games.bots.master.ladder import CALL, WAIT, History, Ladder
from games.bots.master.positions import Array

# A shared node is named like a run of bids, with this in place of one or two forgotten ones.
FORGOTTEN = 255
# A node's moves, and a byte for each move and group of hands: the square root of its weight.
Stored = tuple[list[int], Array]

_FILTERS = [{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 20, "lc": 4, "lp": 0, "pb": 0}]


def shared_node(history: History) -> History:
    """Return the name of the shared node. Its length still tells whose turn it is."""
    if len(history) < 2:
        return history
    return (FORGOTTEN,) * (2 - len(history) % 2) + history[-2:]


class Table:
    """Nodes are compressed in blocks, by seat and standing bid, so that a move unpacks little."""

    def __init__(self, ladder: Ladder, packed: bytes) -> None:
        self.ladder, self.packed = ladder, packed
        sizes = np.frombuffer(packed, "<u4", 2 * len(ladder.moves))
        self.starts = list(accumulate(sizes.tolist(), initial=sizes.nbytes))
        if self.starts[-1] != len(packed):
            raise ValueError(f"The table for {ladder.duel.name} does not fit. Run `make train`.")

    def node(self, history: History) -> History:
        """Return the node's name. Runs of bids with the same node are played alike to the end."""
        return history if history in self._nodes(history) else shared_node(history)

    def own_nodes(self) -> Iterator[History]:
        """Yield each run of bids that has a node of its own."""
        for block in range(len(self.starts) - 1):
            yield from (name for name in _unpack(self, block) if FORGOTTEN not in name)

    def chances(self, history: History) -> Array:
        """Return, by legal move and hand, the chance that the mover makes it.

        A node leaves out the hands that never come to it. Those play as the shared node does or,
        failing that, by the plain odds.
        """
        legal, nodes = self.ladder.legal(history), self._nodes(history)
        groups = self.ladder.groups(len(history) % 2, history[-1:])
        weights = np.zeros((len(legal), len(groups)), np.float32)
        missing = np.ones(weights.shape[1], bool)
        for name in (history, shared_node(history)):
            if name in nodes:
                moves, roots = nodes[name][0], nodes[name][1][:, groups]
                weights[np.searchsorted(legal, moves)] += np.square(roots * missing, dtype="f")
                missing &= ~roots.any(0)
        if missing.any():
            weights[by_the_odds(self.ladder, history)[missing], missing] = 1
        weights /= weights.sum(0)
        return weights

    def _nodes(self, history: History) -> dict[History, Stored]:
        return _unpack(self, _block_of(history))


def by_the_odds(ladder: Ladder, history: History) -> Array:
    """Return, for each hand, the place among the legal moves of the one likeliest to be right."""
    truth, legal = ladder.truth[len(history) % 2], ladder.legal(history)
    right = truth[legal]
    if legal[0] == CALL:
        standing = truth[history[-1]]
        right[0] = np.where(standing > 0, 1 - standing - 1e-6, 2)
    elif legal[0] == WAIT:
        right[0] = -1
    best: Array = right.argmax(0)
    return best


def pack(ladder: Ladder, nodes: Mapping[History, Stored]) -> bytes:
    """Return the size of each block, and then the blocks.

    A block has each node's name and moves, each after its length, and then all their weights.
    """
    heads = [bytearray() for _ in range(2 * len(ladder.moves))]
    bodies = [bytearray() for _ in heads]
    for name in sorted(nodes, key=lambda name: name[::-1]):
        moves, roots = nodes[name]
        heads[_block_of(name)] += bytes([len(name), *name, len(moves), *moves])
        bodies[_block_of(name)] += roots.astype(np.uint8).tobytes()
    blocks = [
        lzma.compress(len(head).to_bytes(4) + head + body, lzma.FORMAT_RAW, filters=_FILTERS)
        for head, body in zip(heads, bodies, strict=True)
    ]
    return np.array([len(block) for block in blocks], "<u4").tobytes() + b"".join(blocks)


def _block_of(history: History) -> int:
    return 2 * history[-1] + len(history) % 2 if history else 0


@lru_cache(maxsize=128)
def _unpack(table: Table, block: int) -> dict[History, Stored]:
    packed = table.packed[table.starts[block] : table.starts[block + 1]]
    data = lzma.decompress(packed, lzma.FORMAT_RAW, filters=_FILTERS)
    end = 4 + int.from_bytes(data[:4])
    standing, seat = divmod(block, 2)
    width = table.ladder.groups(seat, (standing,) if standing else ()).max() + 1
    rows = np.frombuffer(data, np.uint8, offset=end).reshape(-1, width)
    nodes, at, row = {}, 4, 0
    while at < end:
        name = tuple(data[at + 1 : at + 1 + data[at]])
        at += 1 + len(name)
        moves = list(data[at + 1 : at + 1 + data[at]])
        at += 1 + len(moves)
        nodes[name] = moves, rows[row : row + len(moves)]
        row += len(moves)
    return nodes
