"""A connection to Postgres that is always under time limits, with or without a pooler.

Behind a pooler, each transaction may run in a different session, shared with other clients. So
nothing is prepared there, and the limits travel with each transaction, in its first message.
"""

from functools import cached_property, lru_cache, partial
from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper
from psycopg import ClientCursor, Error, OperationalError, errors
from psycopg.pq import TransactionStatus

from liarsdice_server.db.postgres.limits import IN_PLAY, Limits
from liarsdice_server.db.postgres.recurring import RecurringCursor

KEPT_CURSORS = 64
# Django would take these for faults of ours.
PASSING = (errors.ReadOnlySqlTransaction, errors.IdleInTransactionSessionTimeout)


class ErrorWrapper(DatabaseErrorWrapper):
    wrapper: Any

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if kind is None:
            return
        link = self.wrapper.connection
        # The last words of Postgres or a pooler come in many kinds.
        lost = isinstance(error, Error) and link is not None and link.broken
        passing = lost or isinstance(error, PASSING)
        super().__exit__(OperationalError if passing else kind, error, traceback)


class PooledCursor(ClientCursor[Any]):
    limits: Limits

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        if self.connection.info.transaction_status != TransactionStatus.IDLE:
            return super().execute(query, params, **options)
        try:
            # Statements that are sent together are one transaction.
            super().execute(self.limits.sql("LOCAL") + query, params, **options)
        except errors.ActiveSqlTransaction:
            # A few must go alone, such as a migration's CREATE INDEX CONCURRENTLY.
            return super().execute(query, params, **options)
        return self.set_result(-1)


class DatabaseWrapper(base.DatabaseWrapper):
    limits = IN_PLAY
    pooled = False
    _opened_read_only = False

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return ErrorWrapper(self)

    def init_connection_state(self) -> None:
        with self.wrap_database_errors:
            self.pooled = self._behind_pooler()
            self.cursor_for = lru_cache(KEPT_CURSORS)(partial(RecurringCursor, self.connection))
            # This sets the time zone, one of the few settings that a pooler keeps for each client.
            super().init_connection_state()
            self.set_limits(self.limits)
            self._opened_read_only = self._said_read_only()

    def _behind_pooler(self) -> bool:
        if settings.DATABASE_POOLER != "auto":
            return bool(settings.DATABASE_POOLER == "transaction")
        # Postgres greets a client with its process id. A pooler has to make one up.
        (serving,) = self.connection.execute("SELECT pg_backend_pid()").fetchone()
        return bool(serving != self.connection.info.backend_pid)

    def set_limits(self, limits: Limits) -> None:
        """Apply these limits from the next transaction on, and again after reconnecting."""
        self.limits = limits
        if self.connection is not None and not self.connection.closed and not self.pooled:
            with self.wrap_database_errors:
                self.connection.execute(limits.sql("SESSION"))

    def _start_transaction_under_autocommit(self) -> None:
        """Django's hook for a backend that has its own way to begin an atomic block."""
        with self.wrap_database_errors:
            if self.pooled:
                self.connection.execute(f"BEGIN; {self.limits.sql('LOCAL')}")
            else:
                self.connection.autocommit = False

    def create_cursor(self, name: str | None = None) -> Any:
        if not self.pooled:
            return super().create_cursor(name)
        # Never a named cursor, which would be left behind in one session.
        cursor = PooledCursor(self.connection)
        cursor.limits = self.limits
        return cursor

    def is_usable(self) -> bool:
        """Return whether writes still work. If not, a new connection may find a new primary."""
        try:
            return self.connection is not None and self.takes_writes()
        except Error:
            return False

    def takes_writes(self) -> bool:
        return bool(self.connection.execute("SHOW transaction_read_only").fetchone() == ("off",))

    def turned_read_only(self) -> bool:
        """Return, without a query, whether Postgres has turned read-only since we connected."""
        return self._said_read_only() and not self._opened_read_only

    def _said_read_only(self) -> bool:
        status = self.connection.pgconn.parameter_status
        return bool(status(b"default_transaction_read_only") == b"on")
