"""The `liarsdice play` command: its arguments, and how it ends."""

import argparse
import io
import os
import sys

import httpx

from liarsdice_server.terminal import account, token_file
from liarsdice_server.terminal.api import Api, Refused, SignedOut, Unreachable
from liarsdice_server.terminal.console import Console, Quit, printable
from liarsdice_server.terminal.menu import Menu

DEFAULT_SERVER = "http://127.0.0.1:8000"


def server_address(text: str) -> str:
    """One spelling for each server, however its address was typed or pasted."""
    text = text.strip()
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
        usable = url.scheme in ("http", "https") and url.host and (url.port or 0) in range(65536)
        url.raw_host.decode().encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable or any(character.isspace() for character in text):
        raise argparse.ArgumentTypeError(f"{text!r} is not an address like {DEFAULT_SERVER}")
    return f"{url.scheme}://{url.netloc.decode()}{url.path.rstrip('/').removesuffix('/api/v1')}"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("liarsdice play", description="Play in this terminal.")
    parser.add_argument(
        "--server",
        metavar="URL",
        type=server_address,
        default=DEFAULT_SERVER,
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
    try:
        api = Api(server, console.say)
        presets = {preset["name"]: preset for preset in api.get("/rules")["presets"]}
        api.token = token_file.load(server)
        while True:
            try:
                Menu(api, console, presets, account.sign_in(api, console)).run()
            except SignedOut:
                account.forget(api, console)
                console.say("Your sign-in is no longer valid. Please sign in again.")
    except (Quit, KeyboardInterrupt) as ending:
        console.say("Bye. Any games of yours go on, and their clocks keep running.")
        return 0 if isinstance(ending, Quit) else 130
    except (Unreachable, Refused, SignedOut) as error:
        print(f"liarsdice: {printable(str(error))}", file=sys.stderr)
        return 1
