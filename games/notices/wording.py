"""Sentences that notices share. They read only what is public."""

from datetime import datetime
from zoneinfo import ZoneInfo

from games.selectors import stalling
from games.store import Table, values
from games.words import bids
from languages.formats import duration, moment
from languages.messages import Message, Worded, because, t, tn
from liarsdice_server import timekeeping
from players.models import Kind, Player
from players.selectors import card

MINUTE, HOUR = 60, 3600

PLACE = because("notice_place", "Your place: {place} of {count}.")
# By whether the reader made the call, whether it was exact, and whether it was out of turn.
CALLS = {
    (True, False, False): because(
        "notice_you_called", "You called {bid}, and the count was {count}."
    ),
    (True, False, True): because(
        "notice_you_called_out_of_turn", "You called {bid} out of turn, and the count was {count}."
    ),
    (True, True, False): because(
        "notice_you_called_exact", "You called exact on {bid}, and the count was {count}."
    ),
    (True, True, True): because(
        "notice_you_called_exact_out_of_turn",
        "You called exact on {bid} out of turn, and the count was {count}.",
    ),
    (False, False, False): because(
        "notice_called", "{name} called {bid}, and the count was {count}."
    ),
    (False, False, True): because(
        "notice_called_out_of_turn", "{name} called {bid} out of turn, and the count was {count}."
    ),
    (False, True, False): because(
        "notice_called_exact", "{name} called exact on {bid}, and the count was {count}."
    ),
    (False, True, True): because(
        "notice_called_exact_out_of_turn",
        "{name} called exact on {bid} out of turn, and the count was {count}.",
    ),
}
# By the reader's part in it, and whether the pass was true.
DOUBTS = {
    ("doubter", True): because(
        "notice_you_doubted_true_pass", "You doubted {passer}'s pass, and it was true."
    ),
    ("doubter", False): because(
        "notice_you_doubted_false_pass", "You doubted {passer}'s pass, and it was a bluff."
    ),
    ("passer", True): because(
        "notice_your_true_pass_doubted", "{name} doubted your pass, and it was true."
    ),
    ("passer", False): because(
        "notice_your_false_pass_doubted", "{name} doubted your pass, and it was a bluff."
    ),
    ("neither", True): because(
        "notice_true_pass_doubted", "{name} doubted {passer}'s pass, and it was true."
    ),
    ("neither", False): because(
        "notice_false_pass_doubted", "{name} doubted {passer}'s pass, and it was a bluff."
    ),
}


def named(player: Player) -> Worded:
    name = card(player)["username"]
    return Worded(name, lambda: t("deleted") if player.kind == Kind.DELETED else name)


def labelled(player: Player) -> Worded:
    """Return a name that says if a program or an app is behind it."""
    name, app = named(player), player.app_name if player.app_id else None

    def words() -> str:
        if app is not None:
            return t("{name} (via {app})", name=name, app=app)
        return t("{name} (program)", name=name) if player.automated else str(name)

    return Worded({"username": name.data, "automated": player.automated, "app": app}, words)


def name_at(table: Table, seat: int) -> Worded:
    return named(table.seats[seat].player)


def _sits_at(table: Table, seat: int, reader: Player) -> bool:
    return table.seats[seat].player_id == reader.id


def move_by(table: Table, reader: Player) -> list[Message]:
    game = table.game
    if game.due_at is None:
        return []
    said = [because("notice_move_by", "Move by {time}.", time=_local(game.due_at, reader))]
    if game.limit_cuts_turn:
        said.append(because("notice_time_called_then", "Time is called on the game then."))
    if (ahead := stalling.approach(table)) and ahead.stalls_at < game.due_at:
        said.append(stall_warning(ahead.stalls_at, reader))
    return said


def stall_warning(stalls_at: datetime, reader: Player) -> Message:
    if stalls_at <= timekeeping.now():
        return because(
            "notice_stalling",
            "You count as stalling, and will be placed behind the others if time is called, "
            "whatever your dice.",
        )
    return because(
        "notice_stalling_from",
        "If your clock runs until {time}, you count as stalling, and will be placed behind the "
        "others if time is called, whatever your dice.",
        time=_local(stalls_at, reader),
    )


def stall_at_a_glance(stalls_at: datetime) -> Message:
    if stalls_at <= timekeeping.now():
        return because(
            "notice_stalling_now", "You count as stalling, and lose your place if time is called"
        )
    return because(
        "notice_stalling_soon",
        "{seconds} left on your clock before you count as stalling",
        seconds=_time_until(stalls_at),
    )


def _local(at: datetime, reader: Player) -> Worded:
    return moment(at, ZoneInfo(reader.time_zone))


def turn_at_a_glance(table: Table, reader: Player) -> list[Message]:
    """Return a line such as "4 fives to you. 6 h left"."""
    due = table.game.due_at
    left = time_left(due) if due else because("notice_clock_paused", "The clock is paused")
    if not table.bids:
        opening = because("notice_you_open", "You open.")
        if table.blind_round:
            opening = because("notice_you_open_blind", "You open a blind round.")
        return [_before_this_round(table, reader), opening, left]
    assert table.round is not None
    last = table.bids[-1]
    bid = _bid(table, last.quantity, last.face, pure=last.pure)
    faced = because("notice_bid_to_you", "{bid} to you.", bid=bid)
    if table.blind_round:
        faced = because("notice_blind_bid_to_you", "{bid} to you, in a blind round.", bid=bid)
    passer = values.round_of(table.round, table.bids).passer
    if passer is None:
        return [faced, left]
    if _sits_at(table, passer, reader):
        return [because("notice_you_passed", "You passed."), faced, left]
    return [because("notice_passed", "{name} passed.", name=name_at(table, passer)), faced, left]


def _bid(table: Table, quantity: int, face: int, *, pure: bool) -> Worded:
    return bids.bid(quantity, face, pure=pure, stars=table.rules.ones == "stars")


def _before_this_round(table: Table, reader: Player) -> Message:
    outcome = table.last_round
    if outcome is None:
        return because("notice_first_round", "The game has started.")
    bid, by = outcome["bid"], outcome["by"]
    if bid is None or by is None or outcome["count"] is None:
        return because("notice_round_void", "The last round was void.")
    own, caller = _sits_at(table, by, reader), name_at(table, by)
    if doubted := outcome.get("doubted_pass"):
        passed = _sits_at(table, doubted["seat"], reader)
        part = "doubter" if own else "passer" if passed else "neither"
        return DOUBTS[part, doubted["held"]](name=caller, passer=name_at(table, doubted["seat"]))
    call = CALLS[own, outcome["ended_by"] != "call", bool(outcome.get("out_of_turn"))]
    claim = _bid(table, bid["quantity"], bid["face"], pure=bid.get("pure", False))
    return call(name=caller, bid=claim, count=outcome["count"])


def time_left(until: datetime) -> Message:
    return because("notice_time_left", "{seconds} left", seconds=_time_until(until))


def _time_until(until: datetime) -> Worded:
    seconds = max(0, int((until - timekeeping.now()).total_seconds()))
    return Worded(seconds, lambda: _rounded(seconds))


def _rounded(seconds: int) -> str:
    """From an hour up, round as `timeLeft` in the browser's words.js does."""
    minutes, hours = (seconds + MINUTE // 2) // MINUTE, (seconds + HOUR // 2) // HOUR
    if minutes >= 48 * 60:
        days, rest = divmod(hours, 24)
        if rest:
            return tn("{count} day {hours} h", "{count} days {hours} h", count=days, hours=rest)
        return str(duration(days * 24 * HOUR))
    if minutes >= 60:
        hours, rest = divmod(minutes, 60)
        if rest:
            return t("{hours} h {minutes} min", hours=hours, minutes=rest)
        return t("{hours} h", hours=hours)
    # Round down, but allow for the few seconds that sending takes.
    minutes = (seconds + 5) // MINUTE
    return (
        t("{minutes} min", minutes=minutes) if minutes >= 2 else t("{seconds} s", seconds=seconds)
    )
