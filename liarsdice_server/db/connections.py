"""Each thread keeps one database connection, so a bounded set of threads is the pool."""

import select
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from psycopg import RawCursor

# What Django raises when the database cannot be reached, or gives up on a statement.
DATABASE_AWAY = (OperationalError, InterfaceError)


def current() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def drop_if_dead() -> None:
    """Check this thread's connection without a round trip.

    Postgres says nothing on an idle connection unless it is closing it.
    """
    database = current()
    link = database.connection
    if link is None or database.vendor != "postgresql" or database.in_atomic_block:
        return
    if not link.closed:
        watch = select.poll()
        watch.register(link.fileno(), select.POLLIN)
        if not watch.poll(0):
            return
    database.close()


def run(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> CursorWrapper:
    """Execute a statement that recurs, so that Postgres plans it once for each connection."""
    if database.vendor == "postgresql":
        database.ensure_connection()
        wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
        with database.wrap_database_errors:
            cursor: CursorWrapper = wrap(RawCursor(database.connection))  # type: ignore[arg-type]
        sql = _numbered(sql)
    else:
        cursor = database.cursor()
    cursor.execute(sql, params)
    return cursor


@lru_cache(maxsize=512)
def _numbered(sql: str) -> str:
    """Number the placeholders. psycopg would, but afresh each time for a long statement."""
    return sql % tuple(f"${number}" for number in range(1, sql.count("%s") + 1))
