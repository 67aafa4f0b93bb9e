"""Copies and checks an SQLite database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from liarsdice_server.backups.faults import BackupError, Damaged
from liarsdice_server.backups.models import DailyBackup
from liarsdice_server.config.data_folder import SQLITE_FILE

FILE = SQLITE_FILE
# The copy and the archive exist together for a moment, and moves may need the same disk.
ROOM_FOR_COPIES = 2.2


def dump(path: Path) -> None:
    source = Path(connection.settings_dict["NAME"])
    if not source.exists():
        raise BackupError(f"There is no {source}. Check LIARSDICE_DATA_DIR and DATABASE_URL.")
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(path)) as copy:
            _require_room(live, path.parent)
            # In one step, which reads one snapshot and holds up no writer.
            live.backup(copy)
            if _has_table(copy, DailyBackup._meta.db_table):
                copy.execute(f"DELETE FROM {DailyBackup._meta.db_table}")
                copy.commit()
    except sqlite3.Error as error:
        raise BackupError(f"{source} cannot be copied: {error}.") from None


def check(path: Path) -> set[tuple[str, ...]]:
    """Read the whole copy, and return the app and name of each migration that it has had."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as copy:
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged("its database fails SQLite's check")
            if not _has_table(copy, "django_migrations"):
                return set()
            return set(copy.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise Damaged(error) from None


def _require_room(live: sqlite3.Connection, folder: Path) -> None:
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    needed = live.execute(size).fetchone()[0] * ROOM_FOR_COPIES
    if (free := shutil.disk_usage(folder).free) < needed:
        raise BackupError(
            f"The disk of {folder.parent} is too full: a backup needs {needed / 1e6:,.1f} MB,"
            f" and {free / 1e6:,.1f} MB is free."
        )


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())
