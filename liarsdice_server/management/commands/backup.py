"""`liarsdice backup FILE`: the database and the secret key in one archive, while play goes on."""

import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from liarsdice_server.backups import archive
from liarsdice_server.backups.faults import BackupError


class Command(BaseCommand):
    help = "Write a tar archive of the database, secret key and added languages. Play may go on."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        streaming = file == "-"
        try:
            if streaming:
                _stream()
            else:
                _save(Path(file).expanduser())
                self.stdout.write(
                    f"Wrote {file}. It holds live hands and the secret key: keep it private."
                )
        except BackupError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            target = "Standard output" if streaming else file
            raise CommandError(f"{target} cannot be written: {error.strerror}.") from None


def _stream() -> None:
    if sys.stdout.isatty():
        raise CommandError("A backup holds the secret key. Send it to a file or a pipe.")
    with tempfile.TemporaryDirectory(prefix="liarsdice-backup-") as folder:
        archive.write(sys.stdout.buffer, scratch=Path(folder))


def _save(file: Path) -> None:
    if file.exists():
        raise CommandError(f"{file} exists already. Give a new file's name.")
    archive.save(file)
