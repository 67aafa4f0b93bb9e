"""Cursors for the statements that run again and again, each kept with its connection."""

from typing import Any

import psycopg

TIMESTAMPTZ = psycopg.adapters.types["timestamptz"].oid


class RecurringCursor(psycopg.RawCursor[Any]):
    """Runs one statement, so the ways to convert its values and columns are found only once.

    Django's own cursors put the values into the text, so Postgres could keep no plan for it.
    """

    def __init__(self, connection: psycopg.Connection[Any], sql: str) -> None:
        super().__init__(connection)
        slots = sql.replace("%%", "").count("%s")
        self._numbered = (sql % tuple(f"${n}" for n in range(1, slots + 1))).encode()
        # Django's loader is in Python. The session is in UTC, so psycopg's own gives the same.
        stock = psycopg.adapters.get_loader(TIMESTAMPTZ, psycopg.pq.Format.TEXT)
        assert stock is not None
        self.adapters.register_loader(TIMESTAMPTZ, stock)

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        return super().execute(self._numbered, params, **options)
