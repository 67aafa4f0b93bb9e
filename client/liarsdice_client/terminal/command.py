"""The `liarsdice play` command: its arguments, and how it ends."""

import argparse
import io
import logging
import os
import sys

from liarsdice_client import Client, ClientError, SignedOut, addresses, retries
from liarsdice_client.terminal import account, token_file
from liarsdice_client.terminal.console import Console, Quit, printable
from liarsdice_client.terminal.menu import Menu

PATIENCE = 60


class Warnings(logging.Handler):
    """Shows the library's warnings on a line of their own."""

    def __init__(self, console: Console) -> None:
        super().__init__(logging.WARNING)
        self._console = console

    def emit(self, record: logging.LogRecord) -> None:
        self._console.say(record.getMessage())


def server_address(text: str) -> str:
    try:
        return addresses.server_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def alone() -> int:
    """`liarsdice-play`, where the client is installed without the server."""
    return main(sys.argv[1:], "liarsdice-play")


def main(arguments: list[str], name: str = "liarsdice play") -> int:
    parser = argparse.ArgumentParser(name, description="Play in this terminal.")
    parser.add_argument(
        "--server",
        metavar="URL",
        type=server_address,
        default=addresses.DEFAULT_SERVER,
        help="default: %(default)s",
    )
    server = parser.parse_args(arguments).server
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return _play(server)
    except BrokenPipeError:
        # Python flushes stdout on its way out, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _play(server: str) -> int:
    console = Console()
    retries.log.addHandler(Warnings(console))
    try:
        # A fault at the very start is most likely a wrong address, which waiting will not mend.
        api = Client(server, patience=0)
        book = api.rules()
        api.token, api.patience = token_file.load(server), PATIENCE
        while True:
            try:
                Menu(api, console, book, account.sign_in(api, console)).run()
            except SignedOut:
                account.forget(api, console)
                console.say("Your sign-in is no longer valid. Please sign in again.")
    except (Quit, KeyboardInterrupt) as ending:
        console.say("Bye. Any games of yours go on, and their clocks keep running.")
        return 0 if isinstance(ending, Quit) else 130
    except ClientError as error:
        print(f"liarsdice: {printable(str(error))}", file=sys.stderr)
        return 1
