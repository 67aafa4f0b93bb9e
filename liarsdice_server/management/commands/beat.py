"""`liarsdice beat`: the Celery clock."""

from typing import Any

from django.core.management import BaseCommand

from liarsdice_server.management.celery_command import celery_app


class Command(BaseCommand):
    help = "Run the Celery clock that tells workers when to sweep. One is enough."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        app = celery_app()
        self.stdout.write("The clock is ticking.")
        self.stdout.flush()
        app.start(["--quiet", "beat"])
