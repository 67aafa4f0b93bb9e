"""Phrases that notices share. They read only what is public."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date

from games.engine.faces import bid_in_words
from games.selectors import stalling
from games.store import Table
from liarsdice_server import timekeeping
from players.models import Player
from players.selectors import card

MINUTE, HOUR, DAY = 60, 3600, 86400


def labelled(player: Player) -> str:
    name = card(player)["username"]
    if player.app_id:
        return f"{name} (via {player.app_name})"
    return f"{name} (program)" if player.automated else name


def name_at(table: Table, seat: int, reader: Player) -> str:
    player = table.seats[seat].player
    return "You" if player.id == reader.id else card(player)["username"]


def move_by(table: Table, reader: Player) -> str:
    game = table.game
    if game.due_at is None:
        return ""
    said = [f"Move by {_local(game.due_at, reader)}."]
    if game.limit_cuts_turn:
        said.append("Time is called on the game then.")
    if (ahead := stalling.approach(table)) and ahead.stalls_at < game.due_at:
        said.append(stall_warning(ahead.stalls_at, reader))
    return " ".join(said)


def stall_warning(stalls_at: datetime, reader: Player) -> str:
    cost = "and will be placed behind the others if time is called, whatever your dice."
    if stalls_at <= timekeeping.now():
        return f"You count as stalling, {cost}"
    return f"If your clock runs until {_local(stalls_at, reader)}, you count as stalling, {cost}"


def stall_at_a_glance(stalls_at: datetime) -> str:
    if stalls_at <= timekeeping.now():
        return "You count as stalling, and lose your place if time is called"
    return f"{_time_left(stalls_at)} on your clock before you count as stalling"


def _local(moment: datetime, reader: Player) -> str:
    local = moment.astimezone(ZoneInfo(reader.time_zone))
    return f"{format_date(local, 'D j M, H:i')} {reader.time_zone}"


def turn_at_a_glance(table: Table, reader: Player) -> str:
    """Return a line such as "4 fives to you. 6 h left"."""
    moment = table.game.due_at
    left = _time_left(moment) if moment else "The clock is paused"
    if table.bids:
        return f"{bid_in_words(table.bids[-1].quantity, table.bids[-1].face)} to you. {left}"
    return f"{_before_this_round(table, reader)} You open. {left}"


def _before_this_round(table: Table, reader: Player) -> str:
    outcome = table.last_round
    if outcome is None:
        return "The game has started."
    bid, by = outcome["bid"], outcome["by"]
    if bid is None or by is None or outcome["count"] is None:
        return "The last round was void."
    called = "called" if outcome["ended_by"] == "call" else f"called {outcome['ended_by']} on"
    said = f"{name_at(table, by, reader)} {called} {bid_in_words(bid['quantity'], bid['face'])}"
    return f"{said}, and the count was {outcome['count']}."


def _time_left(moment: datetime) -> str:
    """Say how long is left, rounded down. Allow for the few seconds that sending takes."""
    seconds = max(0, int((moment - timekeeping.now()).total_seconds()))
    for least, size, slack, unit in (
        (2, DAY, MINUTE, "days"),
        (1, HOUR, MINUTE, "h"),
        (2, MINUTE, 5, "min"),
    ):
        if (count := (seconds + slack) // size) >= least:
            return f"{count} {unit} left"
    return f"{seconds} s left"
