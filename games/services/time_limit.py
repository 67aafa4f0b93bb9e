"""A limit on the whole game: calling time when it is up."""

from datetime import datetime, timedelta

from games.engine.commands import CallTime
from games.selectors import stalling
from games.selectors.pauses import Pauses
from games.services import clock, outages
from games.store import Table


def put_off_for_outages(table: Table, downtime: Pauses) -> None:
    game = table.game
    if game.started_at and game.game_seconds:
        limit = game.started_at + timedelta(seconds=game.game_seconds + game.limit_extended)
        game.ends_at = downtime.put_off(game.started_at, limit)


def catch_up_on_pause(table: Table) -> None:
    """Put off the limit if a change reaches the game after maintenance, but before the sweep."""
    if table.outages and table.game.paused_deadline and table.game.ends_at:
        put_off_for_outages(table, outages.downtime())


def is_up(table: Table, horizon: datetime) -> bool:
    ends_at, paused_since = table.game.ends_at, table.maintenance_since
    return ends_at is not None and ends_at <= min(horizon, paused_since or horizon)


def call_time(table: Table) -> None:
    used = [seat.clock_used for seat in table.seats]
    used[table.seat_to_move.number] += clock.seconds_used_this_turn(table)
    used_ms = tuple(round(seconds * 1000) for seconds in used)
    table.apply(CallTime(used_ms, stalling.limit_ms(table.game)))
