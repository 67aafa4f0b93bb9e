"""`liarsdice serve`: migrate, then serve everything on one port."""

import io
import multiprocessing
import os
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.http.request import validate_host
from uvicorn.supervisors import Multiprocess

from liarsdice_server.config import data_folder
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http import listening
from liarsdice_server.network import interfaces, own_address
from liarsdice_server.process import cores, open_files

LOOPBACK = ("127.0.0.1", "localhost", "::1")
SHUTDOWN_SECONDS = 6
# A proxy must be the one to close an idle connection, or it may send a request as we do. Most keep
# one for 60 to 120 seconds, and some load balancers for 600.
KEEP_ALIVE_SECONDS = 620
WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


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
        with data_folder.locked(settings.DATA_DIR, alone=False) as free:
            if not free:
                raise CommandError("A backup is being restored. Start the server when it is done.")
            self._serve(host, port, workers)

    def _serve(self, host: str, port: int, workers: int) -> None:
        _migrate_in_child()
        if connection.vendor != "sqlite" and not data_folder.holds_sqlite_data(settings.DATA_DIR):
            # The folder may be read-only, if the secret key is set.
            with suppress(OSError):
                data_folder.mark_as_on_postgres(settings.DATA_DIR)
        open_files.allow_many()
        listener = _listen(host, port)
        url = _local_url(host, listener)
        _allow_hosts(host)
        shared = _urls_for_others(url, listener)
        own_address.remember(shared[0] if shared else url)
        self._greet(url, shared)
        connection.close()
        config = cores.WorkerConfig(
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
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        try:
            if workers == 1:
                uvicorn.Server(config).run([listener])
            else:
                Multiprocess(config, sockets=[listening.for_workers(listener)]).run()
        except KeyboardInterrupt:
            return

    def _greet(self, url: str, shared: list[str]) -> None:
        data = settings.SQLITE_PATH if connection.vendor == "sqlite" else "Postgres"
        clock = "`liarsdice worker` and `liarsdice beat`" if settings.REDIS_URL else "this process"
        lines = [
            f"Liar's Dice is at {url}",
            f"  API reference  {url}/docs",
            f"  Admin          {url}/admin/",
            f"  Data           {data}",
            f"  Backups        {settings.BACKUP_DIR or 'none are made; see LIARSDICE_BACKUP_DIR'}",
            f"  Timeouts       {clock}",
            f"  Mail           {settings.EMAIL_HOST or 'none is sent; see LIARSDICE_SMTP_URL'}",
        ]
        if not get_user_model().objects.filter(is_superuser=True).exists():
            lines.append(f"To make the first administrator, run: {settings.ADMIN_HINT}")
        if shared:
            lines += ["", f"Others join at {' or '.join(shared)}", *self._qr_code(shared[0])]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

    def _qr_code(self, url: str) -> list[str]:
        # Here, so that a server which shows no code does not keep the library in memory.
        import qrcode

        code, drawn = qrcode.QRCode(border=2), io.StringIO()
        code.add_data(url)
        code.print_ascii(drawn, invert=True)
        try:
            drawn.getvalue().encode(getattr(self.stdout, "encoding", None) or "utf-8")
        except UnicodeEncodeError:
            return []
        rows = drawn.getvalue().splitlines()
        # Some scanners cannot read a negative, which is what a light theme would make of it.
        return [f"{WHITE_ON_BLACK}{row}{PLAIN}" for row in rows] if self.stdout.isatty() else rows


def _migrate_in_child() -> None:
    """Migrate in a child process, or the server would keep the memory that it takes."""
    connection.close()
    child = multiprocessing.get_context("fork").Process(target=_migrate)
    child.start()
    child.join()
    if child.exitcode:
        raise SystemExit(1)


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DATABASE_AWAY as error:
        raise SystemExit(f"liarsdice: The database cannot be used: {error}") from error
    except CommandError as error:
        raise SystemExit(f"liarsdice: {error}") from error
    finally:
        connection.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listening.listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from error


def _local_url(host: str, listener: socket.socket) -> str:
    bound, port = listener.getsockname()[:2]
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, host)
    return f"http://{_bracketed(shown)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _urls_for_others(local_url: str, listener: socket.socket) -> list[str]:
    """Return the addresses at which other devices reach this listener, the likeliest first."""
    bound, port = listener.getsockname()[:2]
    if bound in ("0.0.0.0", "::"):
        found = interfaces.addresses(listener.family) if settings.FIND_ADDRESS else []
    elif interfaces.is_this_machine(bound):
        return []
    else:
        found = [urlsplit(local_url).hostname or bound]
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    hosts = map(_bracketed, found)
    return [f"http://{h}:{port}" for h in hosts if validate_host(h, settings.ALLOWED_HOSTS)]


def _allow_hosts(host: str) -> None:
    """Allow any host name if the operator opens the server to others without naming one."""
    if host not in LOOPBACK and not (settings.PUBLIC_URL or settings.EXTRA_HOSTS):
        os.environ["LIARSDICE_ALLOWED_HOSTS"] = "*"
        settings.ALLOWED_HOSTS.append("*")
