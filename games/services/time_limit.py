"""A limit on the whole game: calling time when it is up."""

from datetime import datetime, timedelta

from games.engine.commands import CallTime
from games.selectors import stalling
from games.services import clock
from games.services.outages import Downtime
from games.store import Table


def put_off_for_outages(table: Table, downtime: Downtime) -> None:
    game = table.game
    if game.started_at and game.game_seconds:
        limit = game.started_at + timedelta(seconds=game.game_seconds + game.limit_extended)
        _, game.ends_at = downtime.credit(since=game.started_at, deadline=limit)


def catch_up_on_pause(table: Table) -> None:
    """For a change that reaches the game after maintenance, but before the sweep does."""
    if table.outages and table.game.paused_deadline and table.game.ends_at:
        put_off_for_outages(table, Downtime.read())


def is_up(table: Table, horizon: datetime) -> bool:
    ends_at, paused_since = table.game.ends_at, table.maintenance_since
    return ends_at is not None and ends_at <= min(horizon, paused_since or horizon)


def call_time(table: Table) -> None:
    used = [seat.clock_used for seat in table.seats]
    used[table.seat_to_move.number] += clock.seconds_used_this_turn(table)
    used_ms = tuple(round(seconds * 1000) for seconds in used)
    table.apply(CallTime(used_ms, stalling.limit_ms(table.game)))
