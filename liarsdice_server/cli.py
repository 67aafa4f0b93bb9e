"""The `liarsdice` command."""

import os
import sys
from importlib import import_module
from pathlib import Path

from liarsdice_server import version

# These need no settings, database or data folder, so Django is never loaded for them.
STANDALONE = {
    "arena": "games.arena.command",
    "bot": "games.arena.online_command",
    "play": "liarsdice_client.terminal.command",
    "verify": "games.verify.command",
}

USAGE = """\
usage: liarsdice COMMAND [OPTIONS]

  serve            migrate, then serve the API, the admin and the web table
  play             play in this terminal, on any server
  worker           run the Celery worker (with REDIS_URL)
  beat             run the Celery clock (with REDIS_URL)
  createsuperuser  make an administrator
  backup FILE      save the database and the secret key
  restore FILE     put a backup into an empty data folder and database
  move_to_postgres copy the SQLite database into Postgres
  demo             fill an empty database with sample games
  role NAME ROLE   make a player a viewer, moderator or administrator, or none
  add_player NAME  make an account, and print a link for its owner
  recover NAME     give a stolen account back, and print a link for its owner
  reset_totp NAME  remove an operator's lost authenticator
  approve_app ID   let a service app sign in
  verify FILE      check the dice and moves of an exported game
  arena            play bots against each other
  bot FILE.py:NAME seat a bot of the arena on any server

`liarsdice COMMAND --help` explains one command, and `liarsdice help` lists them all.
"""


def main() -> None:
    # The master bot's matrices are small, and further threads spin on cores that moves need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("-h", "--help"):
        print(USAGE, end="")
    elif command in ("version", "--version"):
        print(version())
    elif command in STANDALONE:
        # Where a wheel has the client, for an install that reads no .pth file, such as --target.
        sys.path.append(str(Path(__file__).with_name("bundled")))
        sys.exit(import_module(STANDALONE[command]).main(sys.argv[2:]))
    else:
        _manage()


def _manage() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, which check the environment
    except ImproperlyConfigured as error:
        sys.exit(f"liarsdice: {error}")
    execute_from_command_line(["liarsdice", *sys.argv[1:]])
    import_module("liarsdice_server.news.wakeups").report_losses()
