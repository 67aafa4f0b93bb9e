"""A player's own moves."""

from uuid import UUID

from games.engine.commands import Move, Play, Resign
from games.models import Status
from games.selectors import access
from games.services.changes import change
from games.services.idempotency import IdempotencyKey
from games.store import Table
from liarsdice_server.problems import Problem
from players.models import Player


def play(
    *,
    game_id: UUID,
    player: Player,
    move: Move,
    turn: int | None = None,
    idempotency_key: IdempotencyKey | None = None,
) -> Table:
    def act(table: Table) -> None:
        table.apply(Play(playing_seat(table, player), move, turn))

    return change(game_id, act, idempotency_key)


def resign(
    *,
    game_id: UUID,
    player: Player,
    idempotency_key: IdempotencyKey | None = None,
) -> Table:
    def act(table: Table) -> None:
        table.apply(Resign(playing_seat(table, player)))

    return change(game_id, act, idempotency_key)


def playing_seat(table: Table, player: Player) -> int:
    seat = access.require_seat(table, player)
    if table.game.status == Status.WAITING:
        raise Problem("game_not_active", "This game has not started. Wait for it to fill.")
    if table.game.over:
        raise Problem("game_not_active", "This game is over, so it takes no more moves.")
    return seat.number
