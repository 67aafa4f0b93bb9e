"""Writes a table's changes, all or none, unless someone else changed the game first."""

from typing import Any

from django.db.models import Model

from games.store.table import Table
from liarsdice_server.db.batch import Batch


def save(table: Table) -> bool:
    """False if the game has changed since it was read: read it again and retry."""
    updates = [
        (row, changed)
        for row, before in table.as_read
        if row not in table.removed and (changed := _changed(row, before))
    ]
    if not (updates or table.added or table.removed):
        return True
    game, batch = table.game, Batch()
    if not table.is_new:
        game.revision += 1
        changed = next((names for row, names in updates if row is game), [])
        batch.guard(game, [*changed, "revision"], column="revision", expected=game.revision - 1)
    for row in table.removed:
        batch.delete(row)
    for row, changed in updates:
        if row is not game:
            batch.update(row, changed)
    for row in table.added:
        batch.insert(row)
    return batch.commit()


def _changed(row: Model, before: dict[str, Any]) -> list[str]:
    now = vars(row)
    return [name for name, value in before.items() if now[name] != value]
