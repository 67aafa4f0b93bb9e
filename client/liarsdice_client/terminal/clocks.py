"""A table's clocks, in words."""

import math
from datetime import UTC, datetime
from itertools import pairwise

from babel.units import format_unit

from liarsdice_client.models import Clock, Game, GameSummary, GameView, TurnView
from liarsdice_client.terminal import language
from liarsdice_client.terminal.language import in_a_row, t

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
QUIET_TURN_SECONDS = 3600
VACATION_TURN_SECONDS = 12 * 3600


def _counted(count: int, unit: str) -> str:
    return format_unit(
        count, f"duration-{unit}", format="0", locale=language.locale(language.current())
    )


def duration(seconds: float) -> str:
    """Write a time in its largest unit and the next one, rounding down."""
    for (unit, size), (smaller, step) in pairwise(UNITS):
        if seconds >= size:
            whole, rest = _counted(int(seconds // size), unit), int(seconds % size // step)
            both = t("{larger} {smaller}", larger=whole, smaller=_counted(rest, smaller))
            return both if rest else whole
    return _counted(int(seconds), "second") if seconds >= 1 else t("a moment")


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
        return t("clock paused")
    return t("{time} left", time=until(deadline))


def called(game: Game) -> bool:
    """Say whether time was called, which is the only ending that leaves a loser with dice."""
    return any((seat.place or 0) > 1 and seat.dice_count for seat in game.seats)


def summary(clock: Clock) -> str:
    parts = [t("{time} a turn", time=_setting(clock.turn_seconds))]
    if bank := clock.bank_seconds:
        parts.append(t("bank of {time}", time=_setting(bank)))
    if limit := clock.game_seconds:
        parts.append(t("ends within {time}", time=_setting(limit)))
    return in_a_row(parts)


def terms(clock: Clock, allow_vacation: bool, *, lives: bool) -> list[str]:
    turn = clock.turn_seconds
    lines = [
        t(
            "Clock: {time} a turn. Missing {missed} in a row forfeits.",
            time=_setting(turn),
            missed=clock.max_missed,
        )
    ]
    if bank := clock.bank_seconds:
        lines.append(
            t("Each player has a bank of {time}, used when a turn runs out.", time=_setting(bank))
        )
    if limit := clock.game_seconds:
        lines.append(
            t("Time is called {time} after the start. Most lives then wins.", time=_setting(limit))
            if lives
            else t(
                "Time is called {time} after the start. Most dice then wins.", time=_setting(limit)
            )
        )
        lines.append(t("Whoever uses far more than their share of that time is placed last."))
    if turn >= QUIET_TURN_SECONDS:
        lines.append(
            t("Quiet hours stop a player's clock.")
            if clock.quiet_hours
            else t("Quiet hours do not stop a player's clock.")
        )
    if turn >= VACATION_TURN_SECONDS:
        lines.append(
            t("A vacation pauses the clock.")
            if allow_vacation
            else t("A vacation does not pause the clock.")
        )
    return lines


def notes(view: GameView, turn: TurnView) -> list[str]:
    """List what else bears on the time left in an active game's turn."""
    lines = []
    yours = view.you and view.you.seat == turn.seat
    if turn.bank_from and _until(turn.bank_from) > 0:
        time = until(turn.bank_from)
        lines.append(
            t("Your bank starts in {time}.", time=time)
            if yours
            else t("Their bank starts in {time}.", time=time)
        )
    elif turn.bank_from:
        lines.append(
            t("Your bank is being drawn on.") if yours else t("Their bank is being drawn on.")
        )
    if view.clock.bank_seconds:
        banks = in_a_row(
            f"{s.player.username} {duration(s.bank_left)}"
            if s.bank_left
            else t("{name} empty", name=s.player.username)
            for s in view.seats
            if s.dice_count
        )
        lines.append(t("Banks as this turn began: {banks}.", banks=banks))
    if turn.quiet and yours:
        lines.append(t("The time left allows for your quiet hours, which stop the clock."))
    elif turn.quiet:
        lines.append(t("The time left allows for their quiet hours, which stop the clock."))
    if turn.deadline and (ends_at := view.ends_at):
        lines.append(t("Time is called in {time}.", time=until(ends_at)))
    return lines + _stalling(view, turn)


def _brings_warning(turn: TurnView) -> bool:
    """A turn is described only once, so a warning that would come later in it is given now."""
    return bool(turn.stall_warning_at and turn.deadline and turn.stall_warning_at < turn.deadline)


def _stalling(view: GameView, turn: TurnView) -> list[str]:
    own, stalling, lines = view.you and view.you.seat, set(turn.stalling), []
    if turn.stalls_at and _until(turn.stalls_at) <= 0:
        stalling.add(turn.seat)
    elif turn.stalls_at and turn.seat == own and _brings_warning(turn):
        lines.append(
            t(
                "In {time} you would count as stalling, and be placed behind the others if time "
                "is called.",
                time=until(turn.stalls_at),
            )
        )
    for seat in sorted(stalling):
        lines.append(
            t("You count as stalling, and will be placed behind the others if time is called.")
            if seat == own
            else t(
                "{name} counts as stalling, and will be placed behind the others if time is "
                "called.",
                name=view.name(seat),
            )
        )
    return lines
