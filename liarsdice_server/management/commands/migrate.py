"""`liarsdice migrate`: Django's command, after a backup on SQLite, and in turns on Postgres."""

import gc
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connections
from django.db.migrations.executor import MigrationExecutor

from liarsdice_server.backups import upgrades
from liarsdice_server.backups.faults import BackupError
from liarsdice_server.db import migrating
from liarsdice_server.db.connections import in_bulk


class Command(migrate.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="do not back SQLite up first")

    def handle(self, *args: Any, **options: Any) -> None:
        # Each step builds the models anew, and collecting as often as usual adds a third.
        gc.set_threshold(200_000)
        database = connections[options["database"]]
        if database.vendor != "postgresql":
            if not (options["no_backup"] or options["plan"] or options["check_unapplied"]):
                self._back_up(MigrationExecutor(database), bool(options["migration_name"]))
            super().handle(*args, **options)
            return
        with migrating.turn(database), in_bulk(database.alias):
            super().handle(*args, **options)

    def _back_up(self, executor: MigrationExecutor, may_go_back: bool) -> None:
        applied = len(executor.loader.applied_migrations)
        if applied and (may_go_back or executor.migration_plan(executor.loader.graph.leaf_nodes())):
            try:
                file = upgrades.back_up(applied)
            except BackupError as error:
                raise CommandError(
                    f"Nothing was migrated, because the backup before it failed. {error} Mend"
                    " that, or make your own and run `liarsdice migrate --no-backup`."
                ) from None
            self.stdout.write(f"Backed up to {file} before migrating.")
            self.stdout.flush()
