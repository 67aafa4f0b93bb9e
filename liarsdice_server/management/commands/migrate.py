"""`liarsdice migrate`: Django's command, one process at a time and with patient limits."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from liarsdice_server.db import migrating
from liarsdice_server.db.connections import in_bulk


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        database = connections[options["database"]]
        if database.vendor != "postgresql":
            super().handle(*args, **options)
            return
        with migrating.turn(database), in_bulk(database.alias):
            super().handle(*args, **options)
