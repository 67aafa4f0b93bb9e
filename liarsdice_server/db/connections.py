"""Each thread keeps one database connection, so a bounded set of threads is the pool."""

import select
from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

# What Django raises when the database cannot be reached, or gives up on a statement.
DATABASE_AWAY = (OperationalError, InterfaceError)
# As many as psycopg keeps prepared.
KEPT_CURSORS = 100

_TIMESTAMP = psycopg.postgres.types["timestamptz"].oid
# Django swaps this for one written in Python, only to change a time zone that is UTC already.
_NATIVE_TIME_LOADER: Any = psycopg.adapters.get_loader(_TIMESTAMP, psycopg.pq.Format.TEXT)


def current() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def drop_if_dead() -> None:
    """Check this thread's connection, as a rule without a round trip.

    Postgres says nothing on an idle connection unless it is closing it.
    """
    database = current()
    if database.connection is None or database.in_atomic_block:
        return
    if database.errors_occurred:
        database.close_if_unusable_or_obsolete()
    elif database.vendor == "postgresql" and _hung_up(database.connection):
        database.close()


def _hung_up(link: psycopg.Connection[Any]) -> bool:
    if link.closed:
        return True
    watch = select.poll()
    watch.register(link.fileno(), select.POLLIN)
    return bool(watch.poll(0))


def run(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> list[Sequence[Any]]:
    """The rows of a statement that recurs. Postgres plans it once for each connection."""
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall())
    database.ensure_connection()
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors:
        kept, numbered = _kept_cursor(database, sql)
        wrap(kept).execute(numbered, params)
        return list(kept.fetchall())


def _kept_cursor(database: Any, sql: str) -> tuple[Any, str]:
    """A cursor that runs the same statement again keeps its converters, which are dear to make."""
    link, cursors = vars(database).get("kept_cursors", (None, {}))
    if link is not database.connection or len(cursors) > KEPT_CURSORS:
        link, cursors = database.kept_cursors = database.connection, {}
    if sql not in cursors:
        cursor = psycopg.RawCursor(link)
        cursor.adapters.register_loader(_TIMESTAMP, _NATIVE_TIME_LOADER)
        cursors[sql] = cursor, sql % tuple(f"${n}" for n in range(1, sql.count("%s") + 1))
    kept: tuple[Any, str] = cursors[sql]
    return kept
