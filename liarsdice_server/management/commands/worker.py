"""`liarsdice worker`: the Celery worker."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from liarsdice_server import timekeeping
from liarsdice_server.management.celery_command import celery_app
from liarsdice_server.metrics.ledger import flushing_to_redis
from liarsdice_server.process.background import worker_jobs

QUEUES = sorted(set(worker_jobs().values()))


class Command(BaseCommand):
    help = "Run the Celery worker that resolves stalled turns."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=4, help="threads; default: 4")
        parser.add_argument("--queues", default=",".join(QUEUES), help="default: %(default)s")

    def handle(self, *args: Any, concurrency: int, queues: str, **options: Any) -> None:
        if concurrency < 1 or not set(queues.split(",")) <= set(QUEUES):
            raise CommandError(f"Give at least 1 thread, and queues from: {','.join(QUEUES)}.")
        app = celery_app()
        self.stdout.write(f"The worker is serving: {queues}")
        self.stdout.flush()
        timekeeping.install()
        with flushing_to_redis():
            app.start(
                [
                    "--quiet",
                    "worker",
                    "--pool=threads",
                    f"--concurrency={concurrency}",
                    f"--queues={queues}",
                    "--without-mingle",
                    "--without-gossip",
                    "--without-heartbeat",
                ]
            )
