"""Writes a table's changes, all or none, unless someone else changed the game first."""

from typing import Any

from django.db.models import F, QuerySet

from games.models import Game
from games.store.table import Table
from liarsdice_server import timekeeping
from liarsdice_server.db.batch import Batch
from notices import outbox, recipients


def save(table: Table) -> bool:
    """Return False, with nothing written, if the game has changed since it was read."""
    updates = list(table.unsaved.edits())
    notices = table.announcements.notices
    if not (updates or table.unsaved.added or table.unsaved.removed or notices):
        return True
    game, batch = table.game, Batch()
    if not table.is_new:
        expected = {"revision": game.revision, **table.expected}
        game.revision += 1
        changed = next((names for row, names in updates if row is game), [])
        batch.guard(game, [*changed, "revision"], expected=expected, provided=table.provided)
    for row in table.unsaved.removed:
        batch.delete(row)
    for row, changed in updates:
        if row is not game:
            batch.update(row, changed)
    for row in table.unsaved.added:
        batch.insert(row)
    for statement in recipients.inserts(notices):
        batch.insert_selected(statement)
    saved = batch.commit()
    if batch.selected_any:
        outbox.hurry_for(notices)
    return saved


def make_due(games: QuerySet[Game]) -> None:
    """Have the sweep look at these live games, because something outside them has changed."""
    raise_revision(games, wake_at=timekeeping.now())


def raise_revision(games: QuerySet[Game], **values: Any) -> None:
    """Make any change to these live games that is under way lose, and be worked out again.

    Call it inside a transaction.
    """
    locked = games.order_by("id").select_for_update(of=("self",), no_key=True)
    Game.objects.filter(id__in=locked.values("id"), ended_at=None).update(
        revision=F("revision") + 1, **values
    )
