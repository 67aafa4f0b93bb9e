"""A player's own moves."""

from games.engine.commands import Move, Play, Resign
from games.models import Status
from games.selectors import access
from games.store import Table
from games.words.refusals import BY_REASON
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Player


def play(table: Table, player: Player, *, move: Move, turn: int | None = None) -> None:
    table.apply(Play(playing_seat(table, player), move, turn))


def resign(table: Table, player: Player) -> None:
    table.apply(Resign(playing_seat(table, player)))


def playing_seat(table: Table, player: Player) -> int:
    seat = access.require_seat(table, player)
    if table.game.status == Status.WAITING:
        raise Problem(
            "game_not_active",
            because("game_not_started", "This game has not started. Wait for it to fill."),
        )
    if table.game.over:
        raise Problem("game_not_active", BY_REASON["game_over"])
    return seat.number
