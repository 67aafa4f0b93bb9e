"""The ways to get a seat. Each gives the game's id, or None if the player backs out."""

from contextlib import suppress
from functools import partial

from liarsdice_server.terminal import typed, wording
from liarsdice_server.terminal.api import Api, Json, Refused, Unreachable, entropy
from liarsdice_server.terminal.console import Console, Quit, in_background
from liarsdice_server.terminal.typed import Options, Unclear

MAX_BOTS = 9


def _seats(options: Options) -> int:
    return 2 if options.number is None else options.number


def host(api: Api, options: Options) -> str:
    setup = {
        "max_seats": _seats(options),
        "visibility": options.visibility,
        "rules": options.rules,
        "clock": {"turn_seconds": options.turn_seconds},
    }
    game_id: str = api.act("/games", setup)["id"]
    try:
        api.send("PUT", f"/games/{game_id}/entropy", json=entropy())
    except Refused as refusal:
        # Somebody in the lobby may have filled the table already.
        if refusal.code != "game_not_open":
            raise
    return game_id


def against_bots(api: Api, options: Options) -> str:
    bots = 1 if options.number is None else options.number
    if not 1 <= bots <= MAX_BOTS:
        raise Unclear(f"Choose from 1 to {MAX_BOTS} bots.")
    options.number = bots + 1
    game_id = host(api, options)
    for _ in range(bots):
        api.act(f"/games/{game_id}/bots", {"level": options.level})
    return game_id


def join(api: Api, console: Console, game_id: str, code: str | None = None) -> str | None:
    invite = {"invite_code": code} if code else {}
    view = api.get(f"/games/{game_id}", **invite)
    if view["you"]:
        return game_id
    if view["status"] != "waiting":
        raise Unclear("That table is no longer open.")
    console.say(f"{wording.seated(view)}: {wording.players(view)}.", *wording.terms(view))
    if typed.tidy(console.choose("Sit down? [Y/n] ")) not in ("", "y", "yes"):
        return None
    api.act(f"/games/{game_id}/join", invite | entropy())
    return game_id


def quick_match(api: Api, console: Console, options: Options, preset: Json) -> str | None:
    console.say(f"Rules: {options.rules}", *wording.house_rules(preset["house_rules"]))
    pool = {
        "max_seats": _seats(options),
        "rules": options.rules,
        "turn_seconds": options.turn_seconds,
    }
    ticket = api.act("/matchmaking", pool)
    path = f"/matchmaking/{ticket['id']}"
    clock = wording.duration(options.turn_seconds)
    console.say(f"Looking for a game of {pool['max_seats']}, {clock} a turn. Type cancel to stop.")
    news = None
    try:
        while ticket["status"] == "waiting":
            news = news or in_background(partial(api.poll, path))
            line = console.listen("> ", news, lambda text: typed.move(text) is not None)
            if line is None:
                ticket, news = news.result(), None
            elif typed.tidy(line) in ("cancel", "menu", "back"):
                ticket = _cancel(api, path)
            else:
                console.say("Still looking. Type cancel to stop.")
    except (Quit, KeyboardInterrupt):
        # A ticket left behind would start a game, and its clock, with nobody watching.
        with suppress(Unreachable, Refused):
            _cancel(api, path)
        raise
    console.say(f"Quick match: {ticket['status']}.")
    game_id: str | None = ticket["game"]
    return game_id


def _cancel(api: Api, path: str) -> Json:
    try:
        api.send("DELETE", path)
    except Refused as refusal:
        if refusal.code != "game_not_open":
            raise
        return api.get(path)
    return {"status": "cancelled", "game": None}
