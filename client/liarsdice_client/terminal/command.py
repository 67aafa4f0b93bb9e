"""The `liarsdice play` command: its arguments, and how it ends."""

import argparse
import io
import logging
import os
import sys

from liarsdice_client import Client, ClientError, SignedOut, Unreachable, addresses, retries
from liarsdice_client.terminal import account, language, switch
from liarsdice_client.terminal.console import Console, Quit, printable
from liarsdice_client.terminal.language import mark, t
from liarsdice_client.terminal.menu import Menu

PATIENCE = 60
RETRYING = mark("The server is away or busy. Trying again...")


class Warnings(logging.Handler):
    """Shows the library's warnings on a line of their own."""

    def __init__(self, console: Console) -> None:
        super().__init__(logging.WARNING)
        self._console = console

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        self._console.say(str(RETRYING) if text == RETRYING.text else text)


def server_address(text: str) -> str:
    try:
        return addresses.server_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def language_code(text: str) -> str:
    if code := switch.named(text):
        return code
    offered = language.listed(language.codes(), "or")
    raise argparse.ArgumentTypeError(t("Choose one of these languages: {codes}", codes=offered))


def alone() -> int:
    """`liarsdice-play`, where the client is installed without the server."""
    return main(sys.argv[1:], "liarsdice-play")


def main(arguments: list[str], name: str = "liarsdice play") -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    language.switch_to(language.of_environment())
    parser = argparse.ArgumentParser(name, description=t("Play in this terminal."))
    parser.add_argument(
        "--server",
        metavar="URL",
        type=server_address,
        default=addresses.DEFAULT_SERVER,
        help=t("default: {address}", address=addresses.DEFAULT_SERVER),
    )
    parser.add_argument(
        "--language",
        metavar="|".join(language.codes()),
        type=language_code,
        help=t("default: your account's language, or else your system's"),
    )
    chosen = parser.parse_args(arguments)
    try:
        return _play(chosen.server, chosen.language)
    except BrokenPipeError:
        # Python flushes stdout on its way out, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _play(server: str, asked_for: str | None) -> int:
    console = Console()
    retries.log.addHandler(Warnings(console))
    try:
        # A fault at the very start is most likely a wrong address, which waiting will not mend.
        api = Client(server, patience=0)
        switch.use(api, asked_for or language.current())
        api.maintenance()
        api.patience = PATIENCE
        account.resume(api)
        while True:
            try:
                before = language.current()
                me = account.sign_in(api, console)
                if language.current() != before:
                    switch.remember(api, console)
                elif not asked_for and (preferred := language.nearest(me.language or "")):
                    switch.use(api, preferred)
                Menu(api, console, me).run()
            except SignedOut:
                account.forget(api, console)
                console.say(t("Your sign-in is no longer valid. Please sign in again."))
    except (Quit, KeyboardInterrupt) as ending:
        console.say(t("Bye. Any games of yours go on, and their clocks keep running."))
        return 0 if isinstance(ending, Quit) else 130
    except ClientError as error:
        # The library's own errors are in English.
        if isinstance(error, Unreachable) and language.current() != language.ENGLISH:
            console.say(t("No Liar's Dice server is answering at {address}.", address=server))
        print(f"liarsdice: {printable(str(error))}", file=sys.stderr)
        return 1
