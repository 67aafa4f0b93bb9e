"""`liarsdice serve`: migrate, then serve everything on one port."""

import multiprocessing
import os
import resource
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from liarsdice_server import environment, own_address
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http import listening
from players.models import Player

LOOPBACK = ("127.0.0.1", "localhost", "::1")
MIGRATION_LOCK = 0x6C696172
SHUTDOWN_SECONDS = 6
OPEN_FILES = 65_536


class Command(BaseCommand):
    help = "Migrate the database, then serve the API, streams, admin and web table on one port."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "More than one worker needs REDIS_URL, to share wake-ups and rate limits."
            )
        _migrate_apart()
        _allow_many_connections()
        listener = _listen(host, port)
        url = _local_url(host, listener.getsockname()[1])
        _allow_hosts(host)
        own_address.remember(url)
        self._greet(url)
        connection.close()
        config = uvicorn.Config(
            "liarsdice_server.asgi:application",
            workers=workers,
            loop="liarsdice_server.http.accepting:Loop",
            http="liarsdice_server.http.protocol:GuardedProtocol",
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        try:
            if workers == 1:
                uvicorn.Server(config).run([listener])
            else:
                Multiprocess(config, sockets=[listening.for_workers(listener)]).run()
        except KeyboardInterrupt:
            return

    def _greet(self, url: str) -> None:
        data = settings.SQLITE_PATH if connection.vendor == "sqlite" else "Postgres"
        clock = "`liarsdice worker` and `liarsdice beat`" if settings.REDIS_URL else "this process"
        lines = [
            f"Liar's Dice is at {url}",
            f"  API reference  {url}/docs",
            f"  Admin          {url}/admin/",
            f"  Data           {data}",
            f"  Timeouts       {clock}",
        ]
        if not Player.objects.filter(is_superuser=True).exists():
            command = environment.text("LIARSDICE_ADMIN_HINT", "liarsdice createsuperuser")
            lines.append(f"To make the first administrator, run: {command}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _migrate_apart() -> None:
    """In a child, because the memory that migrating takes would stay with the server for good."""
    connection.close()
    child = multiprocessing.get_context("fork").Process(target=_migrate)
    child.start()
    child.join()
    if child.exitcode:
        raise SystemExit(1)


def _migrate() -> None:
    try:
        if connection.vendor == "postgresql":
            # Servers that start together take turns. Closing the connection lets the next one in.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", interactive=False, verbosity=0)
    except DATABASE_AWAY as error:
        raise SystemExit(f"liarsdice: The database cannot be used: {error}") from error
    finally:
        connection.close()


def _allow_many_connections() -> None:
    """Each waiting client is an open file, and the usual soft limit is only 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listening.listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from error


def _local_url(host: str, port: int) -> str:
    shown = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{port}"


def _allow_hosts(host: str) -> None:
    """An operator who opens the server up without naming it is reached by any name."""
    if host not in LOOPBACK and not (
        settings.PUBLIC_URL or environment.words("LIARSDICE_ALLOWED_HOSTS")
    ):
        os.environ["LIARSDICE_ALLOWED_HOSTS"] = "*"
        settings.ALLOWED_HOSTS.append("*")
