"""The ways to get a seat. Each gives the game's id, or None if the player backs out."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from liarsdice_client import Client, ClientError, Refused
from liarsdice_client.choices import ClockChoices, NewGame
from liarsdice_client.models import PresetEntry, TicketCard
from liarsdice_client.terminal import clocks, typed, vocabulary, wording
from liarsdice_client.terminal.console import POLL_SECONDS, Console, Quit, in_background
from liarsdice_client.terminal.language import t
from liarsdice_client.terminal.typed import Options, Unclear

MAX_BOTS = 9


def _seats(options: Options) -> int:
    return 2 if options.number is None else options.number


def host(api: Client, options: Options, bots: Sequence[str] = ()) -> str:
    setup = NewGame(
        max_seats=_seats(options),
        visibility=options.visibility,
        rules={"preset": options.rules, **options.house_rules},
        clock=cast(ClockChoices, {"turn_seconds": options.turn_seconds, **options.clock}),
        rated=options.rated,
    )
    return api.create_game(bots=bots, **setup).id


def against_bots(api: Client, options: Options) -> str:
    bots = 1 if options.number is None else options.number
    if not 1 <= bots <= MAX_BOTS:
        raise Unclear(t("Choose from 1 to {most} bots.", most=MAX_BOTS))
    if options.rated:
        raise Unclear(t("A game against bots is never rated. Try quick, or: new rated"))
    options.number = bots + 1
    return host(api, options, [options.level] * bots)


def join(api: Client, console: Console, game_id: str, code: str | None = None) -> str | None:
    view = api.game(game_id, invite_code=code)
    if view.you:
        return game_id
    if view.status != "waiting":
        raise Unclear(t("That table is no longer open."))
    console.say(f"{wording.seated(view)}: {wording.players(view)}.", *wording.terms(view))
    if not console.confirm(t("Sit down?"), default=True):
        return None
    api.join(game_id, code)
    return game_id


def next_turn(api: Client, besides: str | None = None) -> str:
    """Return the most urgent game that waits for the player's move."""
    games = [game for game in api.my_games(turn="mine") if game.id != besides]
    if not games:
        raise Unclear(
            t("No other game waits for your move.")
            if besides
            else t("No game waits for your move.")
        )
    return min(games, key=clocks.urgency).id


def quick_match(api: Client, console: Console, options: Options, preset: PresetEntry) -> str | None:
    if options.house_rules:
        raise Unclear(t("Quick match takes only a preset. For house rules, make a table with new."))
    if options.clock:
        raise Unclear(
            t("Quick match takes only the time for a turn. For more, make a table with new.")
        )
    console.say(
        t("Rules: {preset}", preset=options.rules), *wording.house_rules(preset.house_rules)
    )
    ticket = api.quick_match(
        max_seats=_seats(options), rules=options.rules, turn_seconds=options.turn_seconds
    )
    clock = clocks.duration(options.turn_seconds)
    console.say(
        t(
            "Looking for a game of {seats}, {clock} a turn. Type cancel to stop.",
            seats=ticket.max_seats,
            clock=clock,
        )
    )
    news, paused = None, False
    try:
        while ticket.status == "waiting":
            if ticket.paused != paused:
                paused = ticket.paused
                console.say(
                    str(wording.PAUSED) if paused else t("The pause is over. Still looking.")
                )
            news = news or in_background(partial(api.ticket, ticket.id, wait=POLL_SECONDS))
            line = console.listen("> ", [news], lambda text: typed.move(text) is not None)
            if line is None:
                ticket, news = news.result(), None
            elif vocabulary.whole_command(line) in ("cancel", "menu", "back"):
                ticket = _cancel(api, ticket)
            else:
                console.say(t("Still looking. Type cancel to stop."))
    except (Quit, KeyboardInterrupt):
        # A ticket left behind would start a game, and its clock, with nobody watching.
        with suppress(ClientError):
            _cancel(api, ticket)
        raise
    if ticket.status == "matched":
        console.say(t("Quick match: matched."))
    elif ticket.status == "cancelled":
        console.say(t("Quick match: cancelled."))
    elif ticket.status == "expired":
        terms = f"{options.rules} {options.turn_seconds}s"
        console.say(
            t(
                "No match was found in time. To go on looking, type: quick {seats} {terms}",
                seats=_seats(options),
                terms=terms,
            ),
            t(
                "To play bots instead, type: bots {bots} {terms}",
                bots=_seats(options) - 1,
                terms=terms,
            ),
        )
    return ticket.game_id


def _cancel(api: Client, ticket: TicketCard) -> TicketCard:
    try:
        api.cancel_ticket(ticket.id)
    except Refused as refusal:
        if refusal.code != "game_not_open":
            raise
        return api.ticket(ticket.id)
    return ticket.model_copy(update={"status": "cancelled"})
