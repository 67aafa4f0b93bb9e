"""Clears waiting tables of players who can do nothing, so that nobody waits there for them."""

from functools import partial
from uuid import UUID

from games.models import Game, Seat, Status
from games.selectors.stopped import stopped
from games.services import tables
from games.services.changes import change
from games.store import Table

# Of each kind in one run. The rest wait for the next.
BATCH = 100


def clear_tables() -> None:
    """Close tables whose manager is stopped, and take stopped players out of their seats."""
    managed = Game.objects.filter(stopped("manager"), status=Status.WAITING)
    for game_id in managed.values_list("id", flat=True)[:BATCH]:
        change(game_id, _close)
    seats = Seat.objects.filter(stopped("player"), game__status=Status.WAITING)
    for game_id, player_id in seats.values_list("game", "player")[:BATCH]:
        change(game_id, partial(_unseat, player_id=player_id))


def _close(table: Table) -> None:
    if table.game.status == Status.WAITING:
        tables.close(table, reason="operator")


def _unseat(table: Table, *, player_id: UUID) -> None:
    seat = next((seat for seat in table.seats if seat.player_id == player_id), None)
    if seat and table.game.status == Status.WAITING:
        tables.unseat(table, seat, removed=False)
