"""How near the players of a game with a limit are to counting as stalling. All of it is public."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine import stalling
from games.models import Game, Seat
from games.store import Table
from players.models import Kind

# A player is warned on having used this share of the most that they may.
WARNING_AT = 0.8


class Approach(NamedTuple):
    """What happens if the mover does not move. Either moment may be past."""

    warning_at: datetime
    stalls_at: datetime


def limit_ms(game: Game) -> int | None:
    """Return the game's limit, or None if the rule on stalling does not apply to it."""
    if game.game_seconds and game.rules_version >= stalling.SINCE_VERSION:
        return game.game_seconds * 1000
    return None


def stallers(table: Table) -> list[int]:
    """Return the seats that counted as stalling when the turn began."""
    limit = limit_ms(table.game)
    over = stalling.stallers(_used_ms(table), _still_in(table), limit) if limit else []
    return [seat for seat in over if not _is_held_back(table, table.seats[seat])]


def approach(table: Table) -> Approach | None:
    """Return when the mover will be warned, and when they will count as stalling.

    Return None while the clock is paused, or if time would be called first.
    """
    game, limit = table.game, limit_ms(table.game)
    if not (limit and game.deadline and game.clock_from and game.ends_at):
        return None
    if _is_held_back(table, table.seat_to_move):
        return None
    seat, used, since = table.seat_to_move, _used_ms(table), game.clock_from
    most = stalling.most_allowed(seat.number, used, _still_in(table), limit)
    spent = game.time_for_turn(seat) - game.turn_stops.running_time(since, game.deadline)

    def reaches(milliseconds: float) -> datetime:
        to_go = timedelta(milliseconds=round(milliseconds) - used[seat.number])
        if to_go <= timedelta(0):
            return since
        return game.turn_stops.runs_out(since, to_go - spent)

    ahead = Approach(reaches(most * WARNING_AT), reaches(most))
    return ahead if ahead.stalls_at < game.ends_at else None


def _is_held_back(table: Table, seat: Seat) -> bool:
    """A bot that must wait for people to speak does not stall by waiting."""
    return stalling.excuses_bots(table.rules) and seat.player.kind == Kind.BOT


def _used_ms(table: Table) -> list[int]:
    return [round(seat.clock_used * 1000) for seat in table.seats]


def _still_in(table: Table) -> list[int]:
    return [seat.number for seat in table.seats if seat.dice_count]
