"""A game's deadline, its pauses, and when the sweep must next look at it."""

from datetime import datetime, timedelta
from typing import Annotated, NamedTuple, TypedDict

from games.models import Game, Seat, Status
from games.selectors import stalling
from games.selectors.pauses import Pauses
from games.services import outages, pacing
from games.services.outages import CLOCK_SLACK
from games.store import Table
from games.timing import Stops
from liarsdice_server.http.rendering import timestamp
from players.models import Kind

QUICK_TURN_SECONDS = 3600
QUICK_TABLE_LASTS = timedelta(minutes=30)
TABLE_LASTS = timedelta(days=7)
REMINDER_AT = 0.8
# Ending maintenance wakes every game; this only bounds the wait should that ever be missed.
MAINTENANCE_RECHECK = timedelta(hours=1)


class DeadlineExtended(TypedDict):
    seat: int
    deadline: Annotated[str | None, "The new deadline; null if the clock is paused."]
    seconds: Annotated[float, "The time that was added. Negative only for `clock_corrected`."]
    reason: Annotated[str, "`outage`, `resumed`, `operator` or `clock_corrected`. More may come."]


class ClockPaused(TypedDict):
    """`deadline_extended` follows when the clock runs again, unless the player moves first."""

    seat: int
    reason: Annotated[str, "`vacation` or `maintenance`. More may come."]


class Pause(NamedTuple):
    since: datetime
    recheck_at: datetime
    reason: str


def update_deadline(table: Table) -> None:
    """Bring the clock in line with the table as it now stands."""
    game = table.game
    if game.keeps_time_used and (table.turn_changed or table.just_ended):
        _charge_for_turn(table)
    if game.over:
        game.deadline = game.wake_at = game.paused_deadline = game.bots_wait_until = None
        game.turn_quiet_hours = ""
        return
    if game.status == Status.WAITING:
        game.wake_at = closing_time(table)
        return
    if table.turn_changed:
        _start_turn(table)
        pacing.hold_bots_back(table)
    _follow_clock_back(table)
    pacing.follow_clock_back(table)
    pause = _pause(table)
    if pause and game.deadline:
        _stop(table, pause)
    elif not pause and not game.deadline:
        _resume(table)
    if table.bot_to_move:
        game.wake_at = game.bots_wait_until or table.now
    elif pause:
        game.wake_at = pause.recheck_at
    else:
        assert game.due_at is not None
        due = game.due_at if game.reminded else reminder_time(game)
        _wake_by(table, min(due, _warn_of_stalling(table) or due))
    if game.bots_wait_until:
        limit = None if table.maintenance_since else game.ends_at
        game.wake_at = min(filter(None, (game.wake_at, game.bots_wait_until, limit)))


def wake_to_tell(table: Table, planned: datetime | None) -> None:
    """Have the sweep come for held notices. As in `_wake_by`, a move keeps an earlier plan."""
    game = table.game
    if game.tell_at and game.wake_at:
        game.wake_at = min(game.wake_at, game.tell_at)
        if table.turn_changed and planned and table.now < planned < game.wake_at:
            game.wake_at = planned


def _warn_of_stalling(table: Table) -> datetime | None:
    """Warn a mover who has just come near stalling, or return when a warning will be due."""
    seat, ahead = table.seat_to_move, stalling.approach(table)
    if ahead is None:
        return None
    if table.now < ahead.warning_at:
        seat.stall_warned = False
        return ahead.warning_at
    if not seat.stall_warned:
        seat.stall_warned = table.announcements.stall_warning = True
    return None


def _wake_by(table: Table, due: datetime) -> None:
    """Have the sweep look at the game by `due`. An earlier `wake_at` stays if it is far off.

    That column is indexed, and Postgres writes to no index of a row whose indexed columns stay.
    """
    planned = table.game.wake_at
    if not (table.turn_changed and planned and table.now + (due - table.now) / 2 < planned < due):
        table.game.wake_at = due


def _start_turn(table: Table) -> None:
    game, seat = table.game, table.seat_to_move
    game.clock_from, game.reminded, game.paused_deadline = table.now, False, None
    game.turn_quiet_hours = str(seat.player.quiet_hours or "") if game.quiet_hours_apply else ""
    game.deadline = game.turn_stops.runs_out(table.now, game.time_for_turn(seat))
    if game.game_seconds and game.ends_at is None:
        game.ends_at = table.now + timedelta(seconds=game.game_seconds)


def seconds_used_this_turn(table: Table) -> float:
    """Return the clock used this turn by whoever was to move when the table was read."""
    game = table.game
    deadline = game.deadline or game.paused_deadline
    assert table.first_mover is not None and deadline and game.clock_from
    stopped_at = table.now if game.deadline else game.clock_from
    if pause := game.deadline and _pause(table, table.seats[table.first_mover]):
        stopped_at = max(game.clock_from, pause.since)
    left = game.turn_stops.running_time(stopped_at, deadline)
    return max((game.time_for_turn(table.seats[table.first_mover]) - left).total_seconds(), 0)


def _charge_for_turn(table: Table) -> None:
    if table.first_mover is not None:
        game, seat = table.game, table.seats[table.first_mover]
        used = seconds_used_this_turn(table)
        seat.clock_used += used
        seat.bank_used = min(seat.bank_used + max(used - game.turn_seconds, 0), game.bank_seconds)


def expiry(game: Game) -> datetime:
    """Return when an unfilled table closes.

    A quick one closes sooner, or it would start and run out while its host is away.
    """
    quick = game.turn_seconds < QUICK_TURN_SECONDS
    return game.created_at + (QUICK_TABLE_LASTS if quick else TABLE_LASTS)


def closing_time(table: Table) -> datetime:
    """Return the table's expiry, put off by the outages and maintenance that it has waited out."""
    game, closes = table.game, expiry(table.game)
    if table.now >= closes:
        closes = outages.downtime().put_off(game.created_at, closes)
    paused = table.maintenance_since and table.maintenance_since <= closes
    return max(closes, table.now + MAINTENANCE_RECHECK) if paused else closes


def _follow_clock_back(table: Table) -> None:
    """If the server's clock has been set back, let the turn keep the time that it had left."""
    game = table.game
    if game.clock_from and game.clock_from > table.now + CLOCK_SLACK:
        extend(table, table.now - game.clock_from, reason="clock_corrected")
        game.clock_from = table.now


def reminder_time(game: Game) -> datetime:
    assert game.deadline is not None and game.clock_from is not None
    stops, since, turn = game.turn_stops, game.clock_from, timedelta(seconds=game.turn_seconds)
    own = stops.runs_out(since, stops.running_time(since, game.deadline) - turn * (1 - REMINDER_AT))
    if game.ends_at and game.limit_cuts_turn:
        return min(own, game.ends_at - min(turn, abs(game.ends_at - since)) * (1 - REMINDER_AT))
    return own


def is_running(table: Table) -> bool:
    return table.game.deadline is not None and _pause(table) is None


def give_back_outages(table: Table, downtime: Pauses) -> None:
    game = table.game
    assert game.deadline is not None and game.clock_from is not None
    quiet = game.turn_stops
    left = quiet.running_time(game.clock_from, game.deadline)
    deadline = Stops(quiet.quiet_hours, downtime.past).runs_out(game.clock_from, left)
    counted = (end for start, end in downtime.past if start < deadline)
    game.clock_from = max([game.clock_from, *counted])
    if deadline > game.deadline:
        _move_deadline(table, deadline, reason="outage")


def catch_up_on_outages(table: Table) -> None:
    """Give back past outages before a move, so that none is paid for from the mover's bank.

    The limit is put off too: players who keep moving never wake the sweep, which otherwise does it.
    """
    game = table.game
    if table.outages and game.deadline and game.clock_from and game.keeps_time_used:
        past = Pauses.of([span for span in table.outages if span[1] <= table.now + CLOCK_SLACK])
        if game.ends_at:
            game.ends_at = past.put_off(game.clock_from, game.ends_at)
        give_back_outages(table, past)


def extend(table: Table, by: timedelta, *, reason: str) -> None:
    """Give the turn so much more running time, and put off a limit that would take it away."""
    game, added = table.game, None
    deadline = game.deadline or game.paused_deadline
    assert deadline is not None and game.clock_from is not None
    to = game.turn_stops.runs_out(deadline, by)
    if game.ends_at and by > timedelta(0):
        # A turn that began during maintenance is timed from later than the limit is.
        stopped = table.maintenance_since if game.paused_deadline else None
        limit = game.ends_at + (game.clock_from - (stopped or game.clock_from))
        if limit < deadline:
            added = by
        put_off = added or max(to - limit, timedelta(0))
        game.ends_at += put_off
        game.limit_extended += put_off.total_seconds()
    _move_deadline(table, to, reason=reason, added=added)


def _move_deadline(
    table: Table, to: datetime, *, reason: str, added: timedelta | None = None
) -> None:
    game = table.game
    before = game.deadline or game.paused_deadline
    assert before is not None
    game.deadline, game.paused_deadline = (to, None) if game.deadline else (None, to)
    extended = DeadlineExtended(
        seat=table.seat_to_move.number,
        deadline=timestamp(game.due_at) if game.due_at else None,
        seconds=round((added or to - before).total_seconds(), 3),
        reason=reason,
    )
    table.log("deadline_extended", extended)


def _pause(table: Table, seat: Seat | None = None) -> Pause | None:
    game, player = table.game, (seat or table.seat_to_move).player
    since, until = player.away_since, player.away_until
    if game.vacation_applies and since and until and until > table.now:
        return Pause(since, until, "vacation")
    if table.maintenance_since and player.kind != Kind.BOT:
        return Pause(table.maintenance_since, table.now + MAINTENANCE_RECHECK, "maintenance")
    return None


def _stop(table: Table, pause: Pause) -> None:
    """Pause the clock. `clock_from` becomes when it stopped, however late the game heard of it."""
    game = table.game
    if not table.turn_changed:
        give_back_outages(table, outages.downtime())
    assert game.clock_from is not None
    game.clock_from = max(game.clock_from, pause.since)
    game.paused_deadline, game.deadline = game.deadline, None
    table.log("clock_paused", ClockPaused(seat=table.seat_to_move.number, reason=pause.reason))


def _resume(table: Table) -> None:
    game = table.game
    assert game.clock_from is not None and game.paused_deadline is not None
    left = game.turn_stops.running_time(game.clock_from, game.paused_deadline)
    game.deadline, game.paused_deadline, game.clock_from = game.paused_deadline, None, table.now
    _move_deadline(table, game.turn_stops.runs_out(table.now, left), reason="resumed")
