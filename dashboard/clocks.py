"""What a game's clock is doing, and why."""

from datetime import datetime
from typing import NamedTuple

from games.models import Game, Seat, Status
from games.selectors.health import LATE
from liarsdice_server import timekeeping
from players.selectors import away_until


class Pause(NamedTuple):
    cause: str
    # Completes "Paused ...".
    why: str
    until: datetime | None = None


def clock_state(game: Game) -> str:
    if game.status != Status.ACTIVE:
        return ""
    if game.due_at is None:
        return "paused"
    return "overdue" if game.due_at < timekeeping.now() - LATE else "running"


def mover_of(game: Game) -> Seat | None:
    return next((seat for seat in game.seats.all() if seat.number == game.turn_seat), None)


def pauses_of(game: Game, *, maintenance: bool) -> list[Pause]:
    """Return why the clock is paused. A vacation and maintenance can both apply at once."""
    mover, pauses = mover_of(game), []
    if mover is None or game.deadline:
        return []
    if game.vacation_applies and (until := away_until(mover.player)):
        pauses.append(Pause("vacation", f"for {mover.player.username}'s vacation", until))
    if maintenance:
        pauses.append(Pause("maintenance", "for maintenance, until the clocks are resumed"))
    return pauses or [Pause("resuming", "until the next sweep, as its cause has ended")]
