"""Counts a saved change for the metrics."""

from games.engine.notation import move_in, mover_key
from games.models import Event
from games.store import Table
from liarsdice_server import timekeeping
from liarsdice_server.metrics import instruments
from players.models import Kind


def count_change(table: Table) -> None:
    for event in table.events:
        if (seat := _mover(event)) is not None:
            by = "bot" if table.seats[seat].player.kind == Kind.BOT else "player"
            instruments.MOVES.count("stand_in" if event.data["auto"] else by)
    if table.announcements.missed_deadline:
        instruments.LATENESS.observe(
            (timekeeping.now() - table.announcements.missed_deadline).total_seconds()
        )


def _mover(event: Event) -> int | None:
    """Return the seat that moved or resigned, if the event records either."""
    if move_in(event.type, event.data) or event.data.get("ended_by") == "resign":
        return int(event.data[mover_key(event.type)])
    return None
