"""`liarsdice bot`: seat one of the arena's strategies on a server."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import cast

from games.arena import arguments
from games.arena.faults import Fault
from games.arena.guests import PLAYERS, names_in, strategy_named
from games.arena.online import for_client
from games.bots.levels import LEVELS, Strategy
from games.engine.rules import CLASSIC, MAX_SEATS, Rules, as_data
from games.verify.faults import printable
from liarsdice_client import Client, ClientError
from liarsdice_client.addresses import DEFAULT_SERVER, server_address
from liarsdice_client.choices import RuleChoices

TOKEN = "LIARSDICE_TOKEN"


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    try:
        args = parser.parse_args(argv)
        name, *more = arguments.bot_names(parser, [args.bot]) or [""]
        if more or not name:
            parser.error("name one bot to seat; its rivals go after --against")
        rules, rivals = arguments.rules(parser, args), _rivals(parser, args.against)
        if rules != CLASSIC and not rivals:
            parser.error("rules go with --against, since whoever invites the bot chooses them")
        with _client(parser, args.server) as me:
            _sign_in(me, args.name)
            if rivals:
                _play_one_game(me, strategy_named(name), rules, rivals)
            else:
                _say("Playing every game, and accepting invitations. Ctrl-C stops.")
                me.play(for_client(strategy_named(name)), out_of_turn=True)
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        print("liarsdice bot: stopped. The clocks of its games keep running.", file=sys.stderr)
        return arguments.INTERRUPTED
    except Fault as fault:
        print(f"liarsdice bot: {fault.by(name)}", file=sys.stderr)
        return arguments.FAILED
    except ClientError as error:
        print(f"liarsdice bot: {printable(str(error))}", file=sys.stderr)
        return arguments.FAILED
    return 0


def _client(parser: argparse.ArgumentParser, address: str) -> Client:
    try:
        server = server_address(address)
    except ValueError as error:
        parser.error(f"--server: {error}")
    try:
        return Client(server, os.environ.get(TOKEN))
    except ValueError as error:
        parser.error(f"{TOKEN}: {error}")


def _sign_in(me: Client, guest_name: str | None) -> None:
    """Marking an account as a program cannot be undone, so only a new guest is marked here."""
    if not me.token:
        me.token = me.create_guest(guest_name).token
        me.update_account(automated=True)
    account = me.account()
    _say(f"Signed in to {me.url} as {account.username}.")
    if not account.automated:
        _say('This account is not marked as a program. Send {"automated": true} to PATCH /me.')


def _play_one_game(me: Client, bot: Strategy, rules: Rules, rivals: Sequence[str]) -> None:
    game = me.create_game(rules=cast(RuleChoices, as_data(rules)), bots=rivals)
    _say(f"Watch at {me.invite_link(game)}")
    choose = for_client(bot)
    for turn in me.turns(game.id, out_of_turn=True):
        if move := choose(turn):
            turn.play(move)
    game = me.game(game.id)
    _say("The game was cancelled." if game.winner is None else f"{game.name(game.winner)} wins.")


def _say(text: str) -> None:
    print(printable(text), flush=True)


def _rivals(parser: argparse.ArgumentParser, words: Sequence[str]) -> list[str]:
    levels = [level for word in words for level in names_in(word)]
    for level in levels:
        if level not in LEVELS:
            parser.error(f"a server has no bot {level!r}; choose from: {', '.join(LEVELS)}")
    if len(levels) >= MAX_SEATS:
        parser.error(f"a table has room for {MAX_SEATS - 1} rivals, not {len(levels)}")
    return levels


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="liarsdice bot",
        description="Seat a bot of the arena on a server. It plays all the games of the account"
        f" whose token is in {TOKEN}, or else of a new guest, and accepts invitations.",
        epilog="example: liarsdice bot mine.py:choose --against hard --preset perudo",
    )
    parser.add_argument(
        "bot",
        metavar="BOT",
        help=f"path/to/file.py:function, module:function, or one of: {', '.join(PLAYERS)}",
    )
    parser.add_argument(
        "--server", metavar="URL", default=DEFAULT_SERVER, help=f"default: {DEFAULT_SERVER}"
    )
    parser.add_argument("--name", help=f"of the new guest, when {TOKEN} is not set")
    parser.add_argument(
        "--against",
        nargs="+",
        action="extend",
        default=[],
        metavar="LEVEL",
        help=f"play just one new game, against these of the server's bots: {', '.join(LEVELS)}",
    )
    arguments.add_rules(parser)
    return parser
