"""Queries written with the ORM but compiled once, since compiling costs more than running them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import orjson
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, JSONField, Model, QuerySet, Subquery
from django.db.models.base import ModelState

from liarsdice_server.db import connections
from liarsdice_server.db.batch import Statement


class Slot(Expression):
    """A value that is given each time the query runs."""

    def __init__(self, name: str, field: Field[Any, Any]) -> None:
        super().__init__(output_field=field)
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class JsonRows(Subquery):
    """All the rows of a `values()` subquery as one JSON list of lists, in no set order."""

    def __init__(self, rows: QuerySet[Any], *columns: str) -> None:
        listed = ", ".join(f'"{column}"' for column in columns)
        super().__init__(rows.values(*columns), output_field=JSONField(), listed=listed)

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        template = "(SELECT json_group_array(json_array(%(listed)s)) FROM (%(subquery)s))"
        return self.as_sql(compiler, connection, template=template)

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = (
            "(SELECT coalesce(json_agg(json_build_array(%(listed)s))::text, '[]')"
            " FROM (%(subquery)s) AS listed)"
        )
        return self.as_sql(compiler, connection, template=template)


class Columns:
    """One model's columns, reached through a relation, to be read back as an instance."""

    def __init__(self, model: type[Model], path: str = "", only: Sequence[str] = ()) -> None:
        self.model = model
        self.names = [
            field.attname
            for field in model._meta.concrete_fields
            if not only or field.primary_key or field.name in only
        ]
        self.lookups = [f"{path}__{name}" if path else name for name in self.names]


@dataclass(frozen=True)
class _Compiled:
    sql: str
    params: Sequence[Any]
    # For each part: where its columns lie in a row, and the conversions that they need.
    layout: dict[str, tuple[slice, list[tuple[int, Callable[..., Any], Any]]]]


class Prepared:
    """A query, and the named parts of each row: model instances, or single expressions."""

    def __init__(
        self, query: Callable[[], QuerySet[Any]], **parts: Columns | Callable[[], Any]
    ) -> None:
        self._query = query
        self.parts = parts

    def statement(self, **values: Any) -> Statement:
        """Return the query with a value in each of its slots."""
        params = [
            param.output_field.get_db_prep_value(values[param.name], connections.current())
            if isinstance(param, Slot)
            else param
            for param in self.compiled.params
        ]
        return Statement(self.compiled.sql, params)

    def rows(self, **values: Any) -> list["Row"]:
        database = connections.current()
        found = connections.run(database, *self.statement(**values))
        return [Row(self, database, raw) for raw in found]

    @cached_property
    def compiled(self) -> _Compiled:
        selected: list[Any] = []
        spans = {}
        for name, part in self.parts.items():
            columns = part.lookups if isinstance(part, Columns) else [part()]
            spans[name] = slice(len(selected), len(selected) + len(columns))
            selected += columns
        compiler = self._query().values_list(*selected).query.get_compiler("default")
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select])
        layout = {
            name: (
                span,
                [
                    (position - span.start, _faster(convert), expression)
                    for position, (functions, expression) in converters.items()
                    if span.start <= position < span.stop
                    for convert in functions
                ],
            )
            for name, span in spans.items()
        }
        return _Compiled(sql, params, layout)


def _faster(convert: Callable[..., Any]) -> Callable[..., Any]:
    reads_json = getattr(convert, "__func__", None) is JSONField.from_db_value
    return (lambda text, *_: orjson.loads(text)) if reads_json else convert


@dataclass(slots=True)
class Row:
    """Converts a part only when it is asked for, since a join repeats most of them."""

    prepared: Prepared
    database: BaseDatabaseWrapper
    raw: Sequence[Any]

    def __getitem__(self, name: str) -> Any:
        span, conversions = self.prepared.compiled.layout[name]
        values = list(self.raw[span])
        for position, convert, expression in conversions:
            if values[position] is not None:
                values[position] = convert(values[position], expression, self.database)
        part = self.prepared.parts[name]
        if not isinstance(part, Columns):
            return values[0]
        if values.count(None) == len(values):
            return None
        # As unpickling does it. With `from_db`, which sets each column, a move costs a tenth more.
        row = part.model.__new__(part.model)
        vars(row).update(zip(part.names, values, strict=True), _state=ModelState())
        row._state.adding, row._state.db = False, self.database.alias
        return row
