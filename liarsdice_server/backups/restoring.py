"""Puts a backup into an empty data folder and database: all of it, or nothing."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from liarsdice_server.backups import archive, postgres, sqlite
from liarsdice_server.backups.archive import Contents
from liarsdice_server.backups.faults import BackupError, Foreign
from liarsdice_server.config import data_folder
from liarsdice_server.db import connections, migrating

DRAFT_PREFIX = ".unfinished-restore-"
OTHER_SESSIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
"""


def restore(source: Path | IO[bytes]) -> None:
    folder: Path = settings.DATA_DIR
    with ExitStack() as stack:
        if not stack.enter_context(data_folder.locked(folder, alone=True)):
            raise BackupError(f"A server or another restore is using {folder}. Stop it first.")
        on_postgres = connection.vendor != "sqlite"
        moved = on_postgres and (folder / data_folder.POSTGRES_MARK).exists()
        if data_folder.holds_sqlite_data(folder) and not moved:
            raise BackupError(
                f"{settings.SQLITE_PATH} holds data already. Set LIARSDICE_DATA_DIR to a new"
                " folder, or move this one aside."
            )
        database = stack.enter_context(_empty_postgres()) if on_postgres else None
        for abandoned in folder.glob(f"{DRAFT_PREFIX}*"):
            shutil.rmtree(abandoned)
        draft = stack.enter_context(tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder))
        contents = archive.unpack(_as_file(source, Path(draft)), Path(draft))
        _require_a_fit(contents)
        # The database goes last. If this is killed before then, it can simply be run again.
        with _files_in_place(contents, key_is_used=moved):
            if database:
                postgres.load(contents.database, database)
            else:
                _place_sqlite(contents.database)
        if database:
            data_folder.mark_as_on_postgres(folder)
            # Until the planner has figures, it takes every table for a small one.
            database.cursor().execute("ANALYZE")
        archive.flush_to_disk(folder)


@contextmanager
def _empty_postgres() -> Iterator[Any]:
    """Give the database, and keep servers on other machines from migrating it meanwhile."""
    with postgres.direct() as database:
        if tables := database.introspection.table_names(include_views=True):
            raise BackupError(
                f"The database is not empty: see its table {tables[0]!r}. Set DATABASE_URL to a"
                " new one, which no server has migrated."
            )
        # Behind a pooler, its idle sessions could not be told from a server's.
        if not settings.BACKUP_DATABASE and connections.run(database, OTHER_SESSIONS, [])[0][0]:
            raise BackupError("Something else is connected to the database. Stop it first.")
        with migrating.turn(database):
            yield database


def _as_file(source: Path | IO[bytes], draft: Path) -> Path:
    if isinstance(source, Path):
        return source
    with (draft / "archive").open("wb") as copy:
        shutil.copyfileobj(source, copy)
    return draft / "archive"


def _require_a_fit(contents: Contents) -> None:
    if ("games", "0001_initial") not in contents.migrations:
        raise Foreign("its database has none of this server's tables")
    on_disk = MigrationLoader(None).disk_migrations
    replaced = {tuple(old) for migration in on_disk.values() for old in migration.replaces}
    if unknown := contents.migrations - on_disk.keys() - replaced:
        raise BackupError(
            f"The backup is from a later version, which has the migration"
            f" {'.'.join(min(unknown))!r}. Upgrade this one first."
        )
    if contents.database.name == sqlite.FILE and connection.vendor != "sqlite":
        raise BackupError(
            "The backup is of SQLite. Restore it without DATABASE_URL, then run"
            " `liarsdice migrate` and `liarsdice move_to_postgres URL`."
        )
    if contents.database.name == postgres.FILE and connection.vendor == "sqlite":
        raise BackupError("The backup is of Postgres. Set DATABASE_URL to an empty database.")


@contextmanager
def _files_in_place(contents: Contents, key_is_used: bool) -> Iterator[None]:
    """Put the key and the languages in the data folder, and take them out if the block fails.

    Any command gives a new folder a key, this one included. Such a key has signed nothing.
    """
    key = settings.DATA_DIR / archive.KEY
    places = {po: settings.LANGUAGES_DIR / po.name for po in contents.languages}
    places[contents.key] = key
    with ExitStack() as undo:
        for part, place in places.items():
            if not place.exists():
                undo.callback(place.unlink, missing_ok=True)
            elif place.read_bytes().strip() == part.read_bytes().strip():
                continue
            elif place == key and not key_is_used:
                undo.callback(place.write_bytes, place.read_bytes())
            else:
                raise BackupError(
                    f"{place} differs from the backup's. Set LIARSDICE_DATA_DIR to a new folder."
                )
            place.parent.mkdir(exist_ok=True)
            archive.flush_to_disk(part)
            part.replace(place)
        yield
        undo.pop_all()


def _place_sqlite(copy: Path) -> None:
    archive.flush_to_disk(copy)
    # SQLite would play a deleted database's log into this one.
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{settings.SQLITE_PATH}{suffix}").unlink(missing_ok=True)
    copy.replace(settings.SQLITE_PATH)
