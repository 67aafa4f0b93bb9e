"""Finds the data folder, and refuses to go on where the data at hand may be the wrong data."""

from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "liarsdice.sqlite3"
# While a folder holds this file, its server's data is in Postgres.
POSTGRES_MARK = "moved_to_postgres"
# Merely opening a database that is not there leaves a file of one page.
EMPTY_BYTES = 4096


def default() -> Path:
    """Return the folder that `make run` made in this clone, or else the user's own."""
    users, clones = Path(platformdirs.user_data_dir("liarsdice")), _of_this_clone()
    if clones and _in_use(users) and clones.resolve() != users.resolve():
        raise ImproperlyConfigured(
            f"Both {clones} and {users} hold a server's data."
            " Set LIARSDICE_DATA_DIR to the one that you mean."
        )
    return clones or users


def mark_as_on_postgres(folder: Path) -> None:
    (folder / POSTGRES_MARK).write_text(
        "This server's data is in Postgres. While this file is here, commands need DATABASE_URL.\n"
    )


def sqlite_path(folder: Path) -> Path:
    """Return the folder's SQLite file, unless moves saved there would never reach Postgres."""
    if (folder / POSTGRES_MARK).exists():
        other = "the stale SQLite file" if holds_sqlite_data(folder) else "an empty SQLite file"
        raise ImproperlyConfigured(
            "This server's data is in Postgres, but DATABASE_URL is not set. Set it, or delete"
            f" {folder / POSTGRES_MARK} to use {other} instead."
        )
    return folder / SQLITE_FILE


def holds_sqlite_data(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / SQLITE_FILE).stat().st_size > EMPTY_BYTES
    return False


def _of_this_clone() -> Path | None:
    with suppress(OSError):
        for root in (Path.cwd(), *Path.cwd().parents):
            if (root / "liarsdice_server").is_dir() and _in_use(root / ".data"):
                return root / ".data"
    return None


def _in_use(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / "served_at").exists() or holds_sqlite_data(folder)
    return False
