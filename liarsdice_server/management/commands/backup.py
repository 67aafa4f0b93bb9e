"""`liarsdice backup FILE`: the database and the secret key in one archive, while play goes on."""

import os
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from liarsdice_server.db import connections
from liarsdice_server.db.postgres.limits import IN_BULK

DUMP_OPTIONS = ("--format=custom", "--no-password", f"--lock-wait-timeout={IN_BULK.lock_seconds}s")


class Command(BaseCommand):
    help = "Write a tar archive of the database and the secret key. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file = file.expanduser()
        try:
            if file.exists():
                raise CommandError(f"{file} exists already. Give a new file's name.")
            # Beside the archive, so that it takes its name only once it is whole.
            with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
                _archive(Path(folder)).rename(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file}. It holds live hands and the secret key: keep it private.")


def _archive(folder: Path) -> Path:
    data = _copy_sqlite(folder) if connection.vendor == "sqlite" else _dump_postgres(folder)
    key, path = folder / "secret_key", folder / "archive"
    key.write_text(settings.SECRET_KEY)
    path.touch(mode=0o600)
    with path.open("wb") as stream:
        with tarfile.open(fileobj=stream, mode="w") as archive:
            for part in (data, key):
                part.chmod(0o600)
                archive.add(part, part.name)
        stream.flush()
        os.fsync(stream.fileno())
    return path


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
    except connections.DATABASE_AWAY as error:
        raise CommandError(f"The database cannot be used: {error}") from None
    if database.pooled:
        raise CommandError(
            "DATABASE_URL leads to a pooler, whose shared sessions pg_dump would spoil. For this"
            " command, point it at Postgres itself. If the pooler is in session mode, set"
            " LIARSDICE_DATABASE_POOLER=none instead."
        )
