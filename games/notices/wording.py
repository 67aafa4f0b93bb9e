"""Phrases that notices share. They read only what is public."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date

from games.engine.faces import bid_in_words
from games.selectors import stalling
from games.store import Table, values
from liarsdice_server import timekeeping
from players.models import Player
from players.selectors import card

MINUTE, HOUR = 60, 3600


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
    return f"{time_left(stalls_at)} on your clock before you count as stalling"


def _local(moment: datetime, reader: Player) -> str:
    local = moment.astimezone(ZoneInfo(reader.time_zone))
    return f"{format_date(local, 'D j M, H:i')} {reader.time_zone}"


def turn_at_a_glance(table: Table, reader: Player) -> str:
    """Return a line such as "4 fives to you. 6 h left"."""
    moment = table.game.due_at
    left = time_left(moment) if moment else "The clock is paused"
    if not table.bids:
        opening = "You open a blind round" if table.blind_round else "You open"
        return f"{_before_this_round(table, reader)} {opening}. {left}"
    assert table.round is not None
    bid = table.bids[-1]
    said = f"{_bid(table, bid.quantity, bid.face, pure=bid.pure)} to you"
    if (passer := values.round_of(table.round, table.bids).passer) is not None:
        said = f"{name_at(table, passer, reader)} passed. {said}"
    return f"{said}, in a blind round. {left}" if table.blind_round else f"{said}. {left}"


def _bid(table: Table, quantity: int, face: int, *, pure: bool) -> str:
    if face != 1:
        return bid_in_words(quantity, face) + (" (pure)" if pure else "")
    if table.rules.ones == "stars":
        return "1 star" if quantity == 1 else f"{quantity} stars"
    return bid_in_words(quantity, face)


def _before_this_round(table: Table, reader: Player) -> str:
    outcome = table.last_round
    if outcome is None:
        return "The game has started."
    bid, by = outcome["bid"], outcome["by"]
    if bid is None or by is None or outcome["count"] is None:
        return "The last round was void."
    caller = name_at(table, by, reader)
    if doubted := outcome.get("doubted_pass"):
        passer = table.seats[doubted["seat"]].player
        whose = "your" if passer.id == reader.id else f"{card(passer)['username']}'s"
        verdict = "true" if doubted["held"] else "a bluff"
        return f"{caller} doubted {whose} pass, and it was {verdict}."
    called = "called" if outcome["ended_by"] == "call" else f"called {outcome['ended_by']} on"
    claim = _bid(table, bid["quantity"], bid["face"], pure=bid.get("pure", False))
    when = " out of turn" if outcome.get("out_of_turn") else ""
    return f"{caller} {called} {claim}{when}, and the count was {outcome['count']}."


def time_left(moment: datetime) -> str:
    """Say how long is left. From an hour up, round as `timeLeft` in the browser's words.js does."""
    seconds = max(0, int((moment - timekeeping.now()).total_seconds()))
    minutes, hours = (seconds + MINUTE // 2) // MINUTE, (seconds + HOUR // 2) // HOUR
    if minutes >= 48 * 60:
        days, rest = divmod(hours, 24)
        return f"{days} days {rest} h left" if rest else f"{days} days left"
    if minutes >= 60:
        hours, rest = divmod(minutes, 60)
        return f"{hours} h {rest} min left" if rest else f"{hours} h left"
    # Round down, but allow for the few seconds that sending takes.
    minutes = (seconds + 5) // MINUTE
    return f"{minutes} min left" if minutes >= 2 else f"{seconds} s left"
