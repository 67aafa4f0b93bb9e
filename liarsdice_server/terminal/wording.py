"""Games and events, in words."""

import shutil
import textwrap
from collections.abc import Iterable
from datetime import UTC, datetime

from liarsdice_server.terminal.api import Json

UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
FACES = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
ENDINGS = {"call": "Liar! Called by", "exact": "Exact! Claimed by"}


def duration(seconds: float) -> str:
    for unit, size in UNITS:
        if seconds >= 2 * size or seconds == size:
            count = round(seconds / size)
            return f"{count} {unit}{'s' * (count != 1)}"
    return "a moment"


def time_left(deadline: str | None) -> str:
    if deadline is None:
        return "clock paused"
    left = datetime.fromisoformat(deadline) - datetime.now(UTC)
    return f"{duration(left.total_seconds())} left"


def dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def of_face(quantity: int, face: int) -> str:
    plural = "" if quantity == 1 else "es" if face == 6 else "s"
    return f"{quantity} {FACES[face]}{plural}"


def name(game: Json, seat: int) -> str:
    return str(game["seats"][seat]["player"]["username"])


def players(game: Json) -> str:
    return ", ".join(seat["player"]["username"] for seat in game["seats"]) or "nobody"


def seated(game: Json) -> str:
    return f"{len(game['seats'])} of {game['max_seats']} seats taken"


def house_rules(sentences: Iterable[str]) -> list[str]:
    width = max(20, shutil.get_terminal_size().columns)
    wrapper = textwrap.TextWrapper(width, initial_indent="  - ", subsequent_indent="    ")
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]


def terms(game: Json) -> list[str]:
    """What a player agrees to by sitting down."""
    clock = game["clock"]
    return [
        f"Rules: {game['rules']['preset']}{', with these house rules' * bool(game['house_rules'])}",
        *house_rules(game["house_rules"]),
        f"Clock: {duration(clock['turn_seconds'])} a turn. "
        f"Missing {clock['max_missed']} in a row forfeits.",
    ]


def summary(game: Json) -> str:
    if game["status"] == "active":
        whose = "YOUR TURN" if game["your_turn"] else "their turn"
        state = f"{whose}, {time_left(game['deadline'])}"
    elif game["status"] == "waiting":
        state = f"{seated(game)}, {duration(game['clock']['turn_seconds'])} a turn"
    elif game["winner"] is not None:
        state = f"won by {name(game, game['winner'])}"
    else:
        state = game["status"]
    return f"{state}: {players(game)} ({game['rules']['preset']})"


def event(view: Json, entry: Json) -> list[str]:
    data = entry["data"]
    match entry["type"]:
        case "round_started":
            palifico = " Palifico: the opening face is locked." * data["palifico"]
            ones = "wild" if data["ones_wild"] else "not wild"
            in_play = dice(data["dice_in_play"])
            return ["", f"Round {data['number']}: {in_play} in play, ones are {ones}.{palifico}"]
        case "bid_placed":
            bid = of_face(data["quantity"], data["face"])
            return [f"{name(view, data['seat'])} bids {bid}{' (automatic)' * data['auto']}."]
        case "turn_missed":
            return [f"{name(view, data['seat'])} ran out of time."]
        case "round_ended":
            return _reveal(view, data)
        case "player_out":
            return [f"{name(view, data['seat'])} is out ({data['reason'].replace('_', ' ')})."]
        case "game_finished":
            return ["", f"{name(view, data['winner'])} wins the game."]
        case "game_cancelled":
            return [f"The game was cancelled ({data['reason']})."]
    return []


def _reveal(view: Json, outcome: Json) -> list[str]:
    bid, count = outcome["bid"], outcome["count"]
    if count is None:
        counted = set()
        lines = [f"The round is void ({outcome['ended_by']})."]
    else:
        counted = {bid["face"], 1} if outcome["ones_wild"] else {bid["face"]}
        ending = ENDINGS.get(outcome["ended_by"], "Ended by")
        lines = [f"{ending} {name(view, outcome['by'])}{' (automatic)' * outcome['auto']}."]
    width = max(len(seat["player"]["username"]) for seat in view["seats"])
    for hand in outcome["hands"]:
        shown = "".join(f"[{die}]" if die in counted else f" {die} " for die in hand["dice"])
        lines.append(f"  {name(view, hand['seat']):{width}}  {shown}".rstrip())
    if count is not None:
        lines.append(f"The bid was {of_face(bid['quantity'], bid['face'])}; the count is {count}.")
    for change in outcome["changes"]:
        verb = "loses" if change["delta"] < 0 else "regains"
        lines.append(f"{name(view, change['seat'])} {verb} {dice(abs(change['delta']))}.")
    return lines


def situation(view: Json) -> list[str]:
    """Where an active game stands, for the player."""
    turn, you, locked = view["turn"], view["you"], view["round"]["locked_face"]
    left = time_left(turn["deadline"])
    hand = f"Your dice: {' '.join(map(str, you['dice']))}." if you and you["dice"] else ""
    if not (you and you["legal"]):
        return [f"  Waiting for {name(view, turn['seat'])} ({left}). {hand}".rstrip()]
    cups = [
        f"{s['player']['username']} {s['dice_count']}" for s in view["seats"] if s["dice_count"]
    ]
    legal = you["legal"]
    moves = [of_face(bids["min"], bids["face"]) for bids in legal["bids"]]
    choices = [f"bid at least {', '.join(moves)}"] if moves else []
    choices += ["liar"] * legal["call"] + ["exact"] * legal["exact"]
    return [
        f"  Your turn ({left}). {hand}",
        f"  Dice held: {', '.join(cups)}.",
        *([f"  The face is locked at {FACES[locked]}."] if locked else []),
        f"  You may: {'; or '.join(choices)}.",
    ]
