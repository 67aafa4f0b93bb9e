"""`liarsdice move_to_postgres URL`: carry an embedded install's data into Postgres."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connections
from django.db.migrations.executor import MigrationExecutor
from tqdm import tqdm

from liarsdice_server.config import data_folder, databases
from liarsdice_server.db import copying
from liarsdice_server.db.connections import in_bulk

# The target becomes the default, so that data migrations write there and not to the source.
SOURCE, TARGET = "embedded", DEFAULT_DB_ALIAS


class Command(BaseCommand):
    help = "Copy the SQLite database into an empty Postgres one. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", metavar="URL", help="postgres://USER:PASSWORD@HOST/NAME")

    def handle(self, *args: Any, url: str, **options: Any) -> None:
        if (settings.DATA_DIR / data_folder.POSTGRES_MARK).exists():
            raise CommandError(
                "This server's data is in Postgres already. To copy it, use `liarsdice backup`."
            )
        _connect(url.strip().strip("'\""))
        try:
            _hold_source()
            with in_bulk(TARGET):
                rows = self._move()
            # While the SQLite file is still locked, so that no server starts on it meanwhile.
            data_folder.mark_as_on_postgres(settings.DATA_DIR)
        except copying.NotEmpty as table:
            raise CommandError(
                f"The target is not empty: see its table {str(table)!r}. Give a new database."
            ) from None
        except Error as error:
            raise CommandError(f"Nothing was moved: {_cause(error)}") from None
        finally:
            connections.close_all()
        self.stdout.write(
            f"Moved {rows} rows. Set DATABASE_URL to that URL and start the server.\n"
            f"Keep the same secret key. {settings.SQLITE_PATH} is no longer needed."
        )

    def _move(self) -> int:
        copying.require_empty(TARGET)
        self.stdout.write("Making the tables.")
        self.stdout.flush()
        call_command("migrate", interactive=False, verbosity=0)
        total = copying.count_rows(SOURCE)
        with tqdm(total=total, unit=" rows") as bar:

            def advance(table: str) -> None:
                bar.set_description_str(table, refresh=False)
                bar.update()

            copying.copy_all(source=SOURCE, target=TARGET, advance=advance)
        return total


def _connect(url: str) -> None:
    try:
        target = databases.postgres_database(url)
    except ImproperlyConfigured:
        target = None
    if not target or not target["NAME"]:
        raise CommandError("The URL must look like postgres://USER:PASSWORD@HOST/NAME.")
    if not settings.SQLITE_PATH.exists():
        raise CommandError(f"There is no {settings.SQLITE_PATH}. Check LIARSDICE_DATA_DIR.")
    source = databases.sqlite_database(settings.SQLITE_PATH)
    source["OPTIONS"] = {"timeout": 1, "init_command": "PRAGMA locking_mode=EXCLUSIVE"}
    connections[TARGET].close()
    del connections[TARGET]
    connections.settings.update(connections.configure_settings({TARGET: target, SOURCE: source}))


def _hold_source() -> None:
    """Take SQLite's exclusive lock, which lasts as long as this connection.

    It is refused while any other process has the file open, and nothing can change under it.
    """
    source = connections[SOURCE]
    try:
        with source.cursor() as cursor:
            cursor.execute("BEGIN EXCLUSIVE")
            cursor.execute("COMMIT")
    except OperationalError as error:
        if "locked" not in str(error):
            raise
        raise CommandError(
            f"{settings.SQLITE_PATH} is in use. Stop the server, or its moves would be left behind."
        ) from None
    executor = MigrationExecutor(source)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The SQLite database is out of date. Run `liarsdice migrate` on it.")
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise CommandError("The SQLite database is from a later version. Upgrade this one first.")


def _cause(error: Error) -> str:
    """Return only the error's first line. The rest quotes the row, which may hold a hand."""
    return str(error).partition("\n")[0]
