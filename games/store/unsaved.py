"""Change tracking: what has been added, removed or edited since a game's rows were read."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.db.models import JSONField, Model

Snapshot = dict[str, Any]


class Unsaved:
    def __init__(self, *, editable: Iterable[Model], read_only: Iterable[Model] = ()) -> None:
        self.added: list[Model] = []
        self.removed: list[Model] = []
        self.as_read: list[tuple[Model, Snapshot]] = [(row, _snapshot(row)) for row in editable]
        self._read_only = [(row, _snapshot(row)) for row in read_only]

    def track(self, row: Model) -> None:
        """Save whatever is done to this row from now on, along with the game."""
        self.as_read.append((row, _snapshot(row)))

    def remove(self, row: Model) -> None:
        if row in self.added:
            self.added.remove(row)
        else:
            self.removed.append(row)

    def edits(self) -> Iterator[tuple[Model, list[str]]]:
        """Yield each edited row with its changed columns. Raise if one cannot be saved."""
        for row, before in self._read_only:
            if changed := _changed(row, before):
                raise TypeError(f"A game cannot save {changed} of a {type(row).__name__}.")
        for row, before in self.as_read:
            if row not in self.removed and (changed := _changed(row, before)):
                yield row, changed


def _snapshot(row: Model) -> Snapshot:
    """Copy a row's values. JSON is copied as text, so that an edit at any depth shows."""
    values = vars(row).copy()
    for name in _json_columns(type(row)):
        if name in values:
            values[name] = repr(values[name])
    return values


def _changed(row: Model, before: Snapshot) -> list[str]:
    now = _snapshot(row)
    if now == before:
        return []
    return [name for name in _columns(type(row)) if name in before and now[name] != before[name]]


@cache
def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _json_columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if isinstance(field, JSONField)]
