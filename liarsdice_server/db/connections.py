"""Each thread keeps one database connection, so a bounded set of threads is the pool."""

import select
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from liarsdice_server.db.postgres.limits import IN_BULK

# What Django raises when the database cannot be reached, takes no writes or gives up on a lock.
DATABASE_AWAY = (OperationalError, InterfaceError)


def current() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def is_lock_timeout(error: BaseException) -> bool:
    """Return whether this error of DATABASE_AWAY means only that someone else holds a lock."""
    cause = error.__cause__
    if isinstance(cause, sqlite3.OperationalError):
        return cause.sqlite_errorname.startswith("SQLITE_BUSY")
    return isinstance(cause, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected)


def is_read_only(error: BaseException) -> bool:
    return isinstance(error.__cause__, psycopg.errors.ReadOnlySqlTransaction)


def require_writable() -> None:
    """Raise what a write would, without making one."""
    database: Any = current()
    if database.vendor == "postgresql":
        database.ensure_connection()
        with database.wrap_database_errors:
            if not database.takes_writes():
                raise psycopg.errors.ReadOnlySqlTransaction("The database is read-only.")


@contextmanager
def in_bulk(alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Loosen the time limits, for work that no player waits for. Enter it before `atomic`."""
    database: Any = connections[alias]
    if database.vendor != "postgresql":
        yield
        return
    before = database.limits
    database.set_limits(IN_BULK)
    try:
        yield
    finally:
        database.set_limits(before)


def drop_if_dead() -> None:
    """Check this thread's connection, as a rule without a round trip.

    Postgres says nothing on an idle connection unless it is closing it.
    """
    database: Any = current()
    if database.connection is None or database.in_atomic_block:
        return
    if database.errors_occurred:
        database.close_if_unusable_or_obsolete()
    elif database.vendor == "postgresql" and (
        _hung_up(database.connection) or database.turned_read_only()
    ):
        database.close()


def _hung_up(link: psycopg.Connection[Any]) -> bool:
    if link.closed:
        return True
    watch = select.poll()
    watch.register(link.fileno(), select.POLLIN)
    return bool(watch.poll(0))


def run(database: Any, sql: str, params: Sequence[Any]) -> list[Sequence[Any]]:
    """Return the rows of a statement that recurs. Postgres plans it once for each connection."""
    if database.connection is None:
        database.ensure_connection()
    if database.vendor != "postgresql" or database.pooled:
        with database.cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall())
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    cursor = database.cursor_for(sql)
    wrap(cursor).execute(sql, params)
    with database.wrap_database_errors:
        return list(cursor.fetchall())
