"""Which data folder a command uses when none is named, and when that may be the wrong data."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

SQLITE_FILE = "liarsdice.sqlite3"
# Left by `move_to_postgres`.
MOVED_FILE = "moved_to_postgres"
# Merely opening a database that is not there leaves a file of one page.
EMPTY_BYTES = 4096


def default() -> Path:
    """In a clone, what `make run` made, unless the user's own folder is a server's too."""
    users = Path(platformdirs.user_data_dir("liarsdice"))
    clones = _of_this_clone()
    return clones if clones and not _in_use(users) else users


def doubts(folder: Path, *, named: bool, on_sqlite: bool) -> Iterator[str]:
    if not named and (clones := _of_this_clone()) and clones.resolve() != folder:
        yield (
            f"Using {folder}, and not the data that `make run` keeps in {clones}."
            " Set LIARSDICE_DATA_DIR to choose."
        )
    if on_sqlite and (folder / MOVED_FILE).exists():
        yield (
            "This server's data was moved to Postgres, but DATABASE_URL is not set, so this is the"
            f" stale SQLite file. Set DATABASE_URL, or delete {folder / MOVED_FILE} to stay on it."
        )


def _of_this_clone() -> Path | None:
    with suppress(OSError):
        for root in (Path.cwd(), *Path.cwd().parents):
            if (root / "liarsdice_server").is_dir() and _in_use(root / ".data"):
                return root / ".data"
    return None


def _in_use(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / "served_at").exists() or (
            folder / SQLITE_FILE
        ).stat().st_size > EMPTY_BYTES
    return False
