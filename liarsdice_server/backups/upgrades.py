"""The copy of an SQLite database that is made before it is migrated."""

from pathlib import Path

from django.conf import settings

from liarsdice_server.backups.series import Series, delete

FOLDER, KEEP = "before-upgrade", 3


def back_up(migrations_applied: int) -> Path:
    """Keep one copy for each state of the schema.

    So a server that fails half-way, and is restarted again and again, never pushes out the copy
    from before its first try.
    """
    folder = settings.DATA_DIR / FOLDER
    file = Series(folder, f"schema-{migrations_applied}").add(keep=1)
    names = {"-".join(path.name.split("-")[:2]) for path in folder.glob("schema-*.tar")}
    made = {path: at for name in names for path, at in Series(folder, name).files().items()}
    delete(sorted(made.keys() - {file}, key=made.__getitem__, reverse=True)[KEEP - 1 :])
    return file
