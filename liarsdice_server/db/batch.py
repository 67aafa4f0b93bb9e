"""Writes that commit together, and only if one guarding row is still as it was read."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, cast
from uuid import UUID

import orjson
from django.db import transaction
from django.db.models import AutoField, Field, JSONField, Model

from liarsdice_server.db import connections


class Statement(NamedTuple):
    sql: str
    params: Sequence[Any]


class Batch:
    """On Postgres the whole batch is one statement, and so one round trip with its commit."""

    def __init__(self) -> None:
        self._database = connections.current()
        self._guard: Statement | None = None
        # Each ends in a WHERE clause, so that one more condition can be appended.
        self._writes: list[Statement] = []
        self._selecting: list[Statement] = []
        # After the commit, this says whether `insert_selected` led to any row.
        self.selected_any = False
        self._in_order = self._database.vendor != "postgresql"
        self._native = (int, bool) if self._in_order else (int, bool, UUID, datetime)

    def guard(
        self,
        row: Model,
        changed: Iterable[str],
        *,
        expected: Mapping[str, Any],
        provided: Statement | None = None,
    ) -> None:
        """Write nothing unless this row has the `expected` values, and `provided` finds a row."""
        sql, params = self._update(row, changed)
        params = list(params)
        for column, value in expected.items():
            sql += f' AND "{column}" = %s'
            field = cast("Field[Any, Any]", row._meta.get_field(column))
            params.append(field.get_db_prep_save(value, self._database))
        if provided:
            sql += f" AND EXISTS ({provided.sql})"
            params += provided.params
        self._guard = Statement(sql, params)

    def update(self, row: Model, changed: Iterable[str]) -> None:
        self._writes.append(self._update(row, changed))

    def insert(self, row: Model) -> None:
        sql, fields = _insert_sql(type(row))
        self._writes.append(Statement(sql, self._values(row, fields)))

    def insert_selected(self, statement: Statement) -> None:
        """Add an `INSERT ... SELECT ... WHERE`, whose rows the database finds for itself."""
        self._selecting.append(statement)

    def delete(self, row: Model) -> None:
        # A delete may free a unique value that a later write takes, and the parts of one
        # statement run in no set order.
        self._in_order = True
        key = row._meta.pk
        sql = f'DELETE FROM "{row._meta.db_table}" WHERE "{key.column}" = %s'
        self._writes.append(Statement(sql, self._values(row, [key])))

    def commit(self) -> bool:
        """Return False, with nothing written, if the guarding row had changed."""
        if self._in_order:
            return self._commit_in_order()
        # Inside a wider transaction, a savepoint keeps a refused batch from spoiling it.
        with transaction.atomic() if self._database.in_atomic_block else nullcontext():
            return self._commit_at_once()

    def _commit_in_order(self) -> bool:
        with transaction.atomic(), self._database.cursor() as cursor:
            if self._guard:
                cursor.execute(*self._guard)
                if not cursor.rowcount:
                    return False
            for write in self._writes:
                cursor.execute(*write)
            for insert in self._selecting:
                cursor.execute(*insert)
                self.selected_any |= cursor.rowcount > 0
        return True

    def _commit_at_once(self) -> bool:
        guard = f"{self._guard.sql} RETURNING 1" if self._guard else "SELECT 1"
        params = list(self._guard.params) if self._guard else []
        parts, selected = [f"WITH guard AS ({guard})"], "false"
        for number, write in enumerate([*self._writes, *self._selecting]):
            sql = f"{write.sql} AND EXISTS (SELECT FROM guard)"
            if number >= len(self._writes):
                sql += " RETURNING 1"
                selected += f" OR EXISTS (SELECT FROM write{number})"
            parts.append(f"write{number} AS ({sql})")
            params += write.params
        sql = f"{', '.join(parts)} SELECT {selected} FROM guard"
        rows = connections.run(self._database, sql, params)
        self.selected_any = bool(rows and rows[0][0])
        return bool(rows)

    def _update(self, row: Model, changed: Iterable[str]) -> Statement:
        sql, fields = _update_sql(type(row), tuple(changed))
        return Statement(sql, self._values(row, fields))

    def _values(self, row: Model, fields: Iterable[Field[Any, Any]]) -> list[Any]:
        values = []
        for field in fields:
            value = getattr(row, field.attname)
            if type(field) is JSONField and value is not None:
                value = orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()
            elif value is not None and type(value) not in self._native:
                value = field.get_db_prep_save(value, self._database)
            values.append(value)
        return values


@cache
def _insert_sql(model: type[Model]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [f for f in model._meta.concrete_fields if not isinstance(f, AutoField)]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) SELECT {slots} WHERE true', fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    key = model._meta.pk
    sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s'
    return sql, [*fields, key]
