"""A table's clocks, in words."""

import math
from datetime import UTC, datetime
from itertools import pairwise

from liarsdice_client.models import Clock, Game, GameSummary, GameView, TurnView

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
QUIET_TURN_SECONDS = 3600
VACATION_TURN_SECONDS = 12 * 3600


def _counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def duration(seconds: float) -> str:
    """Write a time in its largest unit and the next one, rounding down."""
    for (unit, size), (smaller, step) in pairwise(UNITS):
        if seconds >= size:
            whole, rest = _counted(int(seconds // size), unit), int(seconds % size // step)
            return f"{whole} {_counted(rest, smaller)}" if rest else whole
    return _counted(int(seconds), "second") if seconds >= 1 else "a moment"


def _setting(seconds: int) -> str:
    """Write a clock's setting exactly, since the player agrees to it."""
    unit, size = next(each for each in UNITS if seconds % each[1] == 0)
    return _counted(seconds // size, unit)


def exactly(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{rest / 1000:06.3f}"


def _until(moment: datetime) -> float:
    return (moment - datetime.now(UTC)).total_seconds()


def until(moment: datetime) -> str:
    return duration(_until(moment))


def urgency(game: GameSummary) -> float:
    return _until(game.deadline) if game.deadline else math.inf


def time_left(deadline: datetime | None) -> str:
    if deadline is None:
        return "clock paused"
    return f"{until(deadline)} left"


def called(game: Game) -> bool:
    """Say whether time was called, which is the only ending that leaves a loser with dice."""
    return any((seat.place or 0) > 1 and seat.dice_count for seat in game.seats)


def summary(clock: Clock) -> str:
    parts = [f"{_setting(clock.turn_seconds)} a turn"]
    if bank := clock.bank_seconds:
        parts.append(f"bank of {_setting(bank)}")
    if limit := clock.game_seconds:
        parts.append(f"ends within {_setting(limit)}")
    return ", ".join(parts)


def terms(clock: Clock, allow_vacation: bool, *, lives: bool) -> list[str]:
    turn = clock.turn_seconds
    lines = [f"Clock: {_setting(turn)} a turn. Missing {clock.max_missed} in a row forfeits."]
    if bank := clock.bank_seconds:
        lines.append(f"Each player has a bank of {_setting(bank)}, used when a turn runs out.")
    if limit := clock.game_seconds:
        lines.append(
            f"Time is called {_setting(limit)} after the start. Most lives then wins."
            if lives
            else f"Time is called {_setting(limit)} after the start. Most dice then wins."
        )
        lines.append("Whoever uses far more than their share of that time is placed last.")
    if turn >= QUIET_TURN_SECONDS:
        lines.append(f"Quiet hours {'do not ' * (not clock.quiet_hours)}stop a player's clock.")
    if turn >= VACATION_TURN_SECONDS:
        pauses = "pauses" if allow_vacation else "does not pause"
        lines.append(f"A vacation {pauses} the clock.")
    return lines


def notes(view: GameView, turn: TurnView) -> list[str]:
    """List what else bears on the time left in an active game's turn."""
    lines = []
    whose = "your" if view.you and view.you.seat == turn.seat else "their"
    if bank_from := turn.bank_from:
        own = _until(bank_from)
        starts = f"starts in {duration(own)}" if own > 0 else "is being drawn on"
        lines.append(f"{whose.capitalize()} bank {starts}.")
    if view.clock.bank_seconds:
        banks = [
            f"{s.player.username} {duration(s.bank_left) if s.bank_left else 'empty'}"
            for s in view.seats
            if s.dice_count
        ]
        lines.append(f"Banks as this turn began: {', '.join(banks)}.")
    if turn.quiet:
        lines.append(f"The time left allows for {whose} quiet hours, which stop the clock.")
    if turn.deadline and (ends_at := view.ends_at):
        lines.append(f"Time is called in {until(ends_at)}.")
    return lines + _stalling(view, turn)


def _brings_warning(turn: TurnView) -> bool:
    """A turn is described only once, so a warning that would come later in it is given now."""
    return bool(turn.stall_warning_at and turn.deadline and turn.stall_warning_at < turn.deadline)


def _stalling(view: GameView, turn: TurnView) -> list[str]:
    own, stalling, lines = view.you and view.you.seat, set(turn.stalling), []
    cost = "placed behind the others if time is called."
    if turn.stalls_at and _until(turn.stalls_at) <= 0:
        stalling.add(turn.seat)
    elif turn.stalls_at and turn.seat == own and _brings_warning(turn):
        lines.append(f"In {until(turn.stalls_at)} you would count as stalling, and be {cost}")
    for seat in sorted(stalling):
        who = "You count" if seat == own else f"{view.name(seat)} counts"
        lines.append(f"{who} as stalling, and will be {cost}")
    return lines
