"""Finds the data folder, and refuses to go on where the data at hand may be the wrong data."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "liarsdice.sqlite3"
# While a folder holds this file, its server's data is in Postgres.
POSTGRES_MARK = "moved_to_postgres"
# Merely opening a database that is not there leaves a file of one page.
EMPTY_BYTES = 4096


def make(configured: str) -> Path:
    """Return the configured folder or else the default one, and make it if it is missing."""
    folder = Path(configured or default()).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LIARSDICE_DATA_DIR cannot be used: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    """Return the key that is kept in the folder, generating it on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key cannot be kept in LIARSDICE_DATA_DIR: {error}"
        ) from error


def _write_once(path: Path, content: str) -> None:
    """Write a file whole and only if it is missing, since processes may start together."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def default() -> Path:
    """Return the folder that `make run` made in this clone, or else the user's own."""
    users, clones = Path(platformdirs.user_data_dir("liarsdice")), _of_this_clone()
    if clones and _in_use(users) and clones.resolve() != users.resolve():
        raise ImproperlyConfigured(
            f"Both {clones} and {users} hold a server's data."
            " Set LIARSDICE_DATA_DIR to the one that you mean."
        )
    return clones or users


@contextmanager
def locked(folder: Path, *, alone: bool) -> Iterator[bool]:
    """Say whether the folder could be had. Servers share it, and a restore needs it alone."""
    descriptor, free = os.open(folder, os.O_RDONLY), True
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except OSError as error:
        # Some network file systems have no locks.
        free = not isinstance(error, BlockingIOError)
    try:
        yield free
    finally:
        os.close(descriptor)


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
