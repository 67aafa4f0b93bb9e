"""`liarsdice backup FILE`: the database and the secret key in one archive, while play goes on."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from liarsdice_server.db import connections
from liarsdice_server.db.postgres.limits import IN_BULK

DUMP_OPTIONS = ("--format=custom", "--no-password", f"--lock-wait-timeout={IN_BULK.lock_seconds}s")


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
        except OSError as error:
            target = "Standard output" if streaming else file
            raise CommandError(f"{target} cannot be written: {error.strerror}.") from None


def _stream() -> None:
    if sys.stdout.isatty():
        raise CommandError("A backup holds the secret key. Send it to a file or a pipe.")
    with tempfile.TemporaryDirectory(prefix="liarsdice-backup-") as folder:
        _archive(Path(folder), sys.stdout.buffer)


def _save(file: Path) -> None:
    if file.exists():
        raise CommandError(f"{file} exists already. Give a new file's name.")
    # Beside the archive, so that it takes its name only once it is whole.
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
        draft = Path(folder) / "archive"
        draft.touch(mode=0o600)
        with draft.open("wb") as stream:
            _archive(Path(folder), stream)
            os.fsync(stream.fileno())
        draft.rename(file)


def _archive(folder: Path, stream: BinaryIO) -> None:
    data = _copy_sqlite(folder) if connection.vendor == "sqlite" else _dump_postgres(folder)
    key = folder / "secret_key"
    key.write_text(settings.SECRET_KEY)
    with tarfile.open(fileobj=stream, mode="w|") as archive:
        for part in (data, key):
            part.chmod(0o600)
            archive.add(part, part.name)
        for language in sorted(filter(Path.is_file, settings.LANGUAGES_DIR.glob("*.po"))):
            archive.add(language.resolve(), f"{settings.LANGUAGES_DIR.name}/{language.name}")
    stream.flush()


def _copy_sqlite(folder: Path) -> Path:
    source: Path = settings.SQLITE_PATH
    if not source.exists():
        raise CommandError(f"There is no {source}. Check LIARSDICE_DATA_DIR and DATABASE_URL.")
    path = folder / source.name
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(path)) as copy:
            # In one step, which reads one snapshot and holds up no writer.
            live.backup(copy)
    except sqlite3.Error as error:
        raise CommandError(f"{source} cannot be copied: {error}.") from None
    return path


def _dump_postgres(folder: Path) -> Path:
    program = shutil.which("pg_dump")
    if program is None:
        raise CommandError("This needs pg_dump on PATH. Install Postgres's client programs.")
    _refuse_a_pooler()
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    link = {k: v for k, v in connection.get_connection_params().items() if k in known}
    # Anyone on the machine can read a command line.
    password = {"PGPASSWORD": link.pop("password")} if "password" in link else {}
    path = folder / "postgres.dump"
    done = subprocess.run(
        [program, *DUMP_OPTIONS, f"--file={path}", make_conninfo(**link)],
        env=os.environ | password,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(f"pg_dump failed: {done.stderr.strip()}")
    return path


def _refuse_a_pooler() -> None:
    """pg_dump empties its session's search path, which would break whoever got it next."""
    database: Any = connections.current()
    try:
        database.ensure_connection()
        shared = database.pooled and (
            settings.DATABASE_POOLER == "transaction" or _sessions_are_shared(database)
        )
    except connections.DATABASE_AWAY as error:
        raise CommandError(f"The database cannot be used: {error}") from None
    if shared:
        raise CommandError(
            "DATABASE_URL leads to a pooler, whose shared sessions pg_dump would spoil. For this"
            " command, point it at Postgres itself."
        )


def _sessions_are_shared(database: Any) -> bool:
    """Tell a pooler from a proxy that gives each client its own session, as Neon's does.

    Two clients ask in turn who serves them. A pooler soon serves both from one session, or moves
    one of them to another.
    """
    with closing(database.copy()) as second:
        served = {
            (client is second, connections.run(client, "SELECT pg_backend_pid()", [])[0][0])
            for client in [database, database, second, second] * 6
        }
    return len(served) > 2 or len({session for _, session in served}) < 2
