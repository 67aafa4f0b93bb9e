"""Who may see a game, and who may act in it."""

import hmac
from uuid import UUID

from games import store
from games.models import Seat, Visibility
from games.store import Table
from liarsdice_server.problems import Problem
from players.models import Player


def no_such_game() -> Problem:
    """The same for a game that is private as for one that does not exist."""
    return Problem("not_found", "There is no such game. If it is private, give its invite_code.")


def find(game_id: UUID) -> Table:
    table = store.load(game_id)
    if table is None:
        raise no_such_game()
    return table


def visible_table(*, game_id: UUID, viewer: Player | None, invite_code: str = "") -> Table:
    table = find(game_id)
    require_visible(table, viewer, invite_code)
    return table


def require_visible(table: Table, viewer: Player | None, invite_code: str = "") -> None:
    game = table.game
    if game.visibility == Visibility.PUBLIC or table.seat_of(viewer):
        return
    if hmac.compare_digest(invite_code.strip().lower().encode(), game.invite_code.encode()):
        return
    if not (viewer and viewer.invitations.filter(game=game.id).exists()):
        raise no_such_game()


def require_seat(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player)
    if seat is None:
        require_visible(table, player)
        raise Problem("not_a_player", "Only players seated at this table can do that.")
    return seat


def require_host(table: Table, player: Player) -> Seat:
    seat = require_seat(table, player)
    if seat.number != table.game.host:
        raise Problem("not_host", f"Only the host, in seat {table.game.host}, can do that.")
    return seat
