"""Dumps, checks and loads a Postgres database, with Postgres's own programs."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error
from django.db.utils import ConnectionHandler
from psycopg import pq
from psycopg.conninfo import make_conninfo

from liarsdice_server.backups.faults import BackupError
from liarsdice_server.backups.models import DailyBackup
from liarsdice_server.db import connections
from liarsdice_server.db.postgres.limits import IN_BULK

FILE = "postgres.dump"
DUMP_OPTIONS = (
    "--format=custom",
    f"--lock-wait-timeout={IN_BULK.lock_seconds}s",
    f"--exclude-table-data={DailyBackup._meta.db_table}",
)
# The roles of the old server may not exist on the new one.
LOAD_OPTIONS = ("--single-transaction", "--no-owner", "--no-privileges", "--no-comments")
# A dump that grows no larger for this long has frozen.
STALL_SECONDS = 2 * IN_BULK.lock_seconds


def dump(path: Path) -> None:
    with direct() as database:
        target, password = _login(database)
    _run("pg_dump", *DUMP_OPTIONS, f"--file={path}", *target, env=password, growing=path)


def check(path: Path) -> set[tuple[str, ...]]:
    """Read the whole dump, and return the app and name of each migration that it has had."""
    _run("pg_restore", f"--file={os.devnull}", str(path))
    rows = _run("pg_restore", "--file=-", "--data-only", "--table=django_migrations", str(path))
    return set(re.findall(r"^\d+\t(\w+)\t(\w+)\t", rows, re.MULTILINE))


def load(path: Path, database: Any) -> None:
    """Load all of the dump, or none of it."""
    target, password = _login(database)
    _run("pg_restore", *LOAD_OPTIONS, *target, str(path), env=password)


@contextmanager
def direct() -> Iterator[Any]:
    """Give a new connection to the server's database that shares its session with nobody.

    pg_dump and pg_restore empty their session's search path, which would break whoever got it next.
    """
    usual = connections.current().settings_dict
    chosen = {DEFAULT_DB_ALIAS: dict(settings.BACKUP_DATABASE or usual)}
    database: Any = ConnectionHandler(chosen)[DEFAULT_DB_ALIAS]
    try:
        with closing(database):
            database.ensure_connection()
            declared = settings.DATABASE_POOLER == "transaction" and not settings.BACKUP_DATABASE
            if database.pooled and (declared or _sessions_are_shared(database)):
                raise BackupError(
                    "The database's URL leads to a pooler, whose shared sessions pg_dump would"
                    " spoil. Set LIARSDICE_BACKUP_DATABASE_URL, and point it at Postgres itself."
                )
            if settings.BACKUP_DATABASE and _identity(database) != _identity(connections.current()):
                raise BackupError(
                    "LIARSDICE_BACKUP_DATABASE_URL and DATABASE_URL lead to different databases."
                )
            yield database
    except Error as error:
        raise BackupError(f"The database cannot be used: {error}") from None


def _identity(database: Any) -> object:
    return connections.run(database, "SELECT current_database(), pg_postmaster_start_time()", [])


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


def _login(database: Any) -> tuple[list[str], dict[str, str]]:
    """Return a program's options and variables. Anyone on the machine can read a command line."""
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    link = {k: v for k, v in database.get_connection_params().items() if k in known}
    password = {"PGPASSWORD": link.pop("password")} if "password" in link else {}
    return ["--no-password", f"--dbname={make_conninfo(**link)}"], password


def _run(
    name: str, *options: str, env: dict[str, str] | None = None, growing: Path | None = None
) -> str:
    """Run a program and return its output. End it if the file `growing` stops growing."""
    program = shutil.which(name)
    if program is None:
        raise BackupError(f"This needs {name} on PATH. Install Postgres's client programs.")
    with subprocess.Popen(
        [program, *options],
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as process:
        try:
            output, errors = _wait(process, growing)
        except subprocess.TimeoutExpired:
            raise BackupError(f"{name} wrote nothing for {STALL_SECONDS:g} seconds.") from None
        finally:
            process.kill()
    if process.returncode:
        # Other lines may quote a row, which may hold a hand.
        said = re.findall(rf"^{name}: (?:error|detail): (.*)", errors, re.MULTILINE)
        cause = "; ".join(said) or errors.partition("\n")[0] or f"status {process.returncode}"
        raise BackupError(f"{name} failed: {cause.rstrip('.')}.")
    return output


def _wait(process: subprocess.Popen[str], growing: Path | None) -> tuple[str, str]:
    size = 0
    while growing:
        try:
            return process.communicate(timeout=STALL_SECONDS)
        except subprocess.TimeoutExpired:
            before, size = size, growing.stat().st_size if growing.exists() else 0
            if size == before:
                raise
    return process.communicate()
