"""Queries written with the ORM but compiled once, since compiling costs more than running them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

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

    def instance(self, values: Sequence[Any], alias: str) -> Model:
        """As `Model.from_db` would, but filled in directly, as unpickling does."""
        instance = self.model.__new__(self.model)
        vars(instance).update(zip(self.names, values, strict=True))
        state = instance._state = ModelState()
        state.db, state.adding = alias, False
        return instance


@dataclass(frozen=True)
class _Compiled:
    sql: str
    params: Sequence[Any]
    width: int
    # For each part: where its columns lie in a row, and the conversions that they need.
    layout: dict[str, tuple[slice, list[tuple[int, Callable[..., Any], Any]]]]


class Prepared:
    """A query, and the named parts of each row: model instances, or single expressions."""

    def __init__(
        self, query: Callable[[], QuerySet[Any]], **parts: Columns | Callable[[], Any]
    ) -> None:
        self._query = query
        self.parts = parts
        self._narrower: dict[str, Prepared] = {}

    def without(self, name: str) -> "Prepared":
        """The same query, less one part."""
        if name not in self._narrower:
            parts = {other: part for other, part in self.parts.items() if other != name}
            self._narrower[name] = Prepared(self._query, **parts)
        return self._narrower[name]

    def rows(self, **values: Any) -> list["Row"]:
        return self.wrap(connections.run(connections.current(), *self.statement(**values)))

    def statement(self, **values: Any) -> Statement:
        database = connections.current()
        params = tuple(
            param.output_field.get_db_prep_value(values[param.name], database)
            if isinstance(param, Slot)
            else param
            for param in self.compiled.params
        )
        return Statement(self.compiled.sql, params)

    def wrap(self, raw_rows: Iterable[Sequence[Any]]) -> list["Row"]:
        database = connections.current()
        return [Row(self, database, raw) for raw in raw_rows]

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
                    (position - span.start, convert, expression)
                    for position, (functions, expression) in converters.items()
                    if span.start <= position < span.stop
                    for convert in functions
                ],
            )
            for name, span in spans.items()
        }
        return _Compiled(sql, params, len(selected), layout)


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
            values[position] = convert(values[position], expression, self.database)
        part = self.prepared.parts[name]
        if not isinstance(part, Columns):
            return values[0]
        if values.count(None) == len(values):
            return None
        return part.instance(values, self.database.alias)
