"""A game's deadline, its pauses, and when the sweep must next look at it."""

from datetime import datetime, timedelta
from typing import Annotated, NamedTuple, TypedDict

from games.models import Game, Status
from games.services.outages import Downtime
from games.store import Table
from liarsdice_server.http.rendering import timestamp

QUICK_TURN_SECONDS = 3600
QUICK_TABLE_LASTS = timedelta(minutes=30)
TABLE_LASTS = timedelta(days=7)
VACATION_TURN_SECONDS = 12 * 3600
REMINDER_AT = 0.8
# Ending maintenance wakes every game; this only bounds the wait should that ever be missed.
MAINTENANCE_RECHECK = timedelta(hours=1)


class DeadlineExtended(TypedDict):
    seat: int
    deadline: Annotated[str | None, "The new deadline; null if the clock is paused."]
    seconds: Annotated[float, "The time that was added."]
    reason: Annotated[str, "`outage`, `resumed` or `operator`. More may come."]


class ClockPaused(TypedDict):
    """`deadline_extended` follows when the clock runs again, unless the player moves first."""

    seat: int
    reason: Annotated[str, "`vacation` or `maintenance`. More may come."]


class Pause(NamedTuple):
    since: datetime
    recheck_at: datetime
    reason: str


def wind(table: Table) -> None:
    """Bring the clock in line with the table as it now stands."""
    game = table.game
    if game.over:
        game.deadline = game.wake_at = game.paused_deadline = None
        return
    if game.status == Status.WAITING:
        game.wake_at = expiry(game)
        return
    if table.turn_changed:
        game.clock_from, game.reminded, game.paused_deadline = table.now, False, None
        game.deadline = table.now + timedelta(seconds=game.turn_seconds)
    pause = _pause(table)
    if pause and game.deadline:
        _stop(table, pause)
    elif not pause and not game.deadline:
        _resume(table)
    if table.bot_to_move:
        game.wake_at = table.now
    elif pause:
        game.wake_at = pause.recheck_at
    else:
        game.wake_at = game.deadline if game.reminded else reminder_time(game)


def expiry(game: Game) -> datetime:
    """When an unfilled table closes. A quick one would start and run out with its host away."""
    quick = game.turn_seconds < QUICK_TURN_SECONDS
    return game.created_at + (QUICK_TABLE_LASTS if quick else TABLE_LASTS)


def reminder_time(game: Game) -> datetime:
    assert game.deadline is not None
    return game.deadline - timedelta(seconds=game.turn_seconds * (1 - REMINDER_AT))


def is_running(table: Table) -> bool:
    return table.game.deadline is not None and _pause(table) is None


def give_back_outages(table: Table, downtime: Downtime) -> None:
    game = table.game
    assert game.deadline is not None and game.clock_from is not None
    game.clock_from, deadline = downtime.credit(since=game.clock_from, deadline=game.deadline)
    if deadline > game.deadline:
        extend(table, deadline - game.deadline, reason="outage")


def extend(table: Table, by: timedelta, *, reason: str) -> None:
    game = table.game
    if game.paused_deadline:
        game.paused_deadline += by
    else:
        assert game.deadline is not None
        game.deadline += by
    extended = DeadlineExtended(
        seat=table.seat_to_move.number,
        deadline=timestamp(game.deadline) if game.deadline else None,
        seconds=round(by.total_seconds(), 3),
        reason=reason,
    )
    table.log("deadline_extended", extended)


def _pause(table: Table) -> Pause | None:
    game, player = table.game, table.seat_to_move.player
    slow = game.allow_vacation and game.turn_seconds >= VACATION_TURN_SECONDS
    if slow and player.away_since and player.away_until and player.away_until > table.now:
        return Pause(player.away_since, player.away_until, "vacation")
    if table.maintenance_since and not table.bot_to_move:
        return Pause(table.maintenance_since, table.now + MAINTENANCE_RECHECK, "maintenance")
    return None


def _stop(table: Table, pause: Pause) -> None:
    """While paused, `clock_from` is when the clock stopped, however late the game heard of it."""
    game = table.game
    if not table.turn_changed:
        give_back_outages(table, Downtime.read())
    assert game.clock_from is not None
    game.clock_from = max(game.clock_from, pause.since)
    game.paused_deadline, game.deadline = game.deadline, None
    table.log("clock_paused", ClockPaused(seat=table.seat_to_move.number, reason=pause.reason))


def _resume(table: Table) -> None:
    game = table.game
    assert game.clock_from is not None
    game.deadline, game.paused_deadline = game.paused_deadline, None
    extend(table, table.now - game.clock_from, reason="resumed")
    game.clock_from = table.now
