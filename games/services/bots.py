"""Seating bots, and making their moves."""

import logging
from collections.abc import Container
from itertools import count
from random import SystemRandom

from games.bots import normal
from games.bots.levels import LEVELS, speak
from games.engine.commands import Play
from games.engine.rules import MAX_SEATS
from games.engine.views import seat_view, turn_view
from games.models import Seat
from games.selectors import access
from games.services import pacing, tables
from games.store import Table
from players.models import Kind, Player

log = logging.getLogger("liarsdice.bots")


def add(table: Table, player: Player, *, level: str) -> None:
    access.require_in_charge(table, player)
    tables.require_open(table)
    tables.sit(table, next(bot for bot in roster(level) if not table.seat_of(bot)))


def roster(level: str) -> list[Player]:
    """Return enough bots of a level to fill a table. Each sits in any number of games at once."""
    return _made(level, [_name(level, number) for number in range(1, MAX_SEATS)])


def first_not_among(level: str, usernames: Container[str]) -> Player:
    names = (_name(level, number) for number in count(1))
    return _made(level, [next(name for name in names if name not in usernames)])[0]


def _name(level: str, number: int) -> str:
    # No person's name can hold a space.
    return f"{level.title()} bot {number}"


def _made(level: str, names: list[str]) -> list[Player]:
    known = Player.objects.filter(username__in=names).order_by("username")
    if len(known) < len(names):
        bots = [Player(username=name, kind=Kind.BOT, bot_level=level) for name in names]
        for bot in bots:
            bot.set_unusable_password()
        Player.objects.bulk_create(bots, ignore_conflicts=True)
        known = known.all()
    return list(known)


def speak_or_move(table: Table) -> None:
    """Ask each bot once whether it answers the bid out of turn. If none does, a bot mover moves."""
    table.game.bots_wait_until = None
    speakers = [seat for seat in pacing.may_speak(table) if seat.player.kind == Kind.BOT]
    # No seat has the first word by right.
    SystemRandom().shuffle(speakers)
    if not any(_speaks(table, seat) for seat in speakers) and table.bot_to_move:
        take_turn(table)


def _speaks(table: Table, seat: Seat) -> bool:
    try:
        move = speak(seat.player.bot_level, seat_view(table.state, seat.number), SystemRandom())
        if move:
            table.apply(Play(seat.number, move, table.game.turn_number))
    except Exception:
        log.exception("A bot failed to speak", extra={"fields": {"game": table.game.id}})
        return False
    return move is not None


def take_turn(table: Table) -> None:
    view = turn_view(table.state)
    try:
        move = LEVELS[table.seat_to_move.player.bot_level](view, SystemRandom())
        table.apply(Play(view.seat, move))
    except Exception:
        # A fault in one bot's reasoning must not hang the game.
        log.exception("A bot failed to move", extra={"fields": {"game": table.game.id}})
        table.apply(Play(view.seat, normal.choose(view)))
