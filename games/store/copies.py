"""Keeps each game as its last move left it, so that the next move needs no read. Postgres only.

A copy is never believed. The move is worked out on it, and saved on condition that the game, all
that surrounds it and the mover's token are still as they were. Nothing else is answered from one.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction

from games.store import loading, surroundings
from games.store.table import Table
from liarsdice_server import timekeeping
from liarsdice_server.db import connections
from liarsdice_server.db.batch import Statement
from liarsdice_server.db.prepared import Prepared, Row

MOST_GAMES = 1000
MOST_TOKENS_IN_A_GAME = 20


class Outdated(Exception):
    """A move that was worked out on a copy could not be saved."""


class Mover(NamedTuple):
    player_id: UUID
    # What the look-up of their token gave, and the condition that it still would.
    row: Sequence[Any]
    unchanged: Statement


class Copy(NamedTuple):
    table: Table
    surroundings_unchanged: Statement
    # By the statement that looks up each one's token.
    movers: dict[Statement, Mover]


_copies: OrderedDict[UUID, Copy] = OrderedDict()
_lock = threading.Lock()


def forget(game_id: UUID) -> Copy | None:
    with _lock:
        return _copies.pop(game_id, None)


class Reading:
    """One request's sight of its token and its game: from a copy, or else from one statement."""

    def __init__(self, game_id: UUID) -> None:
        self._game_id = game_id
        # Taken out, so that no two requests work on the same rows.
        self._copy = forget(game_id)
        self._movers = self._copy.movers if self._copy else {}
        self.table: Table | None = None

    def look_up(self, token: Prepared, **values: Any) -> list[Row]:
        """The token's row, if there is one. Only the first call can be answered from a copy."""
        if connections.current().vendor != "postgresql":
            return token.rows(**values)
        self._lookup, copy, self._copy = token.statement(**values), self._copy, None
        mover = self._movers.get(self._lookup)
        # Out of turn, the likeliest cause is that another process has taken a move since.
        if copy and mover and copy.table.seat_to_move.player_id == mover.player_id:
            self._recall(copy, mover)
        elif not self._read(token, values):
            return []
        return token.wrap([self._row])

    def _recall(self, copy: Copy, mover: Mover) -> None:
        self._row, self._token_unchanged = mover.row, mover.unchanged
        self._surroundings_unchanged, last = copy.surroundings_unchanged, copy.table
        self.table = Table(
            game=last.game,
            now=timekeeping.now(),
            seats=last.seats,
            round=last.round,
            bids=last.bids,
            last_round=last.last_round,
            webhooks=last.webhooks,
            subscriptions=last.subscriptions,
        )
        # A restored database can reach the same revision by other moves, but not at the same time.
        same_turn = Statement('"clock_from" = %s', [last.game.clock_from])
        self.table.conditions = (same_turn, copy.surroundings_unchanged, mover.unchanged)

    def _read(self, token: Prepared, values: dict[str, Any]) -> bool:
        lookup, table = self._lookup, loading.TABLE.statement(id=self._game_id)
        # A mover has a seat, so their own row is among the surroundings.
        own = _as_text(token.without("player").statement(**values))
        around = surroundings.query(self._game_id)
        rows = connections.run(
            connections.current(),
            f"SELECT {own.sql}, around.*, token.*, game.* FROM ({around.sql}) AS around,"
            f" ({lookup.sql}) AS token LEFT JOIN ({table.sql}) AS game ON true",
            [*own.params, *around.params, *lookup.params, *table.params],
        )
        self.table = None
        if rows:
            game_from = 3 + token.compiled.width
            own_text, players, stamp, *self._row = rows[0][:game_from]
            self._token_unchanged = Statement(f"{own.sql} = %s", [*own.params, own_text])
            self._surroundings_unchanged = surroundings.unchanged(players, stamp)
            if rows[0][game_from] is not None:
                self.table = loading.table_of(loading.TABLE.wrap(row[game_from:] for row in rows))
        return bool(rows)

    def keep(self, saved: Table, player_id: UUID) -> None:
        """Call it once nothing more will be read from the table."""
        troubled = saved.outages or saved.maintenance_since
        if saved is self.table and not (saved.game.over or saved.bot_to_move or troubled):
            movers = self._movers if len(self._movers) < MOST_TOKENS_IN_A_GAME else {}
            movers[self._lookup] = Mover(player_id, self._row, self._token_unchanged)
            copy = Copy(saved, self._surroundings_unchanged, movers)
            transaction.on_commit(partial(_store, copy))


def _store(copy: Copy) -> None:
    with _lock:
        _copies[copy.table.game.id] = copy
        if len(_copies) > MOST_GAMES:
            _copies.popitem(last=False)


def _as_text(query: Statement) -> Statement:
    """All its rows as one value, which is null if there are none."""
    return Statement(f"(SELECT array_agg(found)::text FROM ({query.sql}) AS found)", query.params)
