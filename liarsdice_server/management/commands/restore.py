"""`liarsdice restore FILE`: put a backup into an empty data folder and database."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from liarsdice_server.backups.faults import BackupError
from liarsdice_server.backups.restoring import restore
from liarsdice_server.config import data_folder, environment


class Command(BaseCommand):
    help = "Restore a backup into an empty data folder and database. It overwrites no data."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a backup, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            _restore(file)
        except BackupError as error:
            raise CommandError(f"Nothing was restored. {error}") from None
        except OSError as error:
            place = error.filename or settings.DATA_DIR
            raise CommandError(f"The restore failed at {place}: {error.strerror}.") from None
        self.stdout.write(
            f"Restored {file} into {settings.DATA_DIR}"
            f"{' and Postgres' if environment.Storage.read().DATABASE_URL else ''}."
            " Start `liarsdice serve`, which migrates it if need be."
        )
        if environment.Server.read().SECRET_KEY not in (
            "",
            data_folder.secret_key(settings.DATA_DIR),
        ):
            self.stderr.write(
                "LIARSDICE_SECRET_KEY is not the backup's key. Unset it, or give it the value in"
                f" {settings.DATA_DIR / 'secret_key'}, or sessions and mailed links will end."
            )


def _restore(file: str) -> None:
    path = Path(file).expanduser()
    if file == "-":
        if sys.stdin.isatty():
            raise CommandError("Name a backup's file, or send one through a pipe.")
        restore(sys.stdin.buffer)
    else:
        with path.open("rb") as stream:
            restore(path if stream.seekable() else stream)
