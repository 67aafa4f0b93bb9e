"""Throwaway Postgres and Redis servers, each on a free loopback port in a temporary folder."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.waiting import wait_until


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Service:
    """Keeps its port and data across `stop` and `start`; `close` ends it and deletes the data."""

    stop_signals = {}

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"liarsdice-{type(self).__name__.lower()}-"))
        self._password = secrets.token_hex(16)
        self._run_as = {}
        self._process = None

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def start(self):
        if not self.running:
            self._process = self._spawn(self._command())
            wait_until(self._ready, timeout=60)
        return self

    def stop(self, mode="fast"):
        """`fast` shuts down cleanly; `immediate` is a crash."""
        if self.running:
            self._process.send_signal(self.stop_signals[mode])
            self._process.wait(timeout=60)

    def restart(self, mode="fast"):
        self.stop(mode)
        return self.start()

    def close(self):
        self.stop("immediate")
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exc_info):
        self.close()

    def _spawn(self, command):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                command,
                cwd=self.folder,
                env={"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._run_as,
            )

    def _ready(self):
        if not self.running:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
        return self._answers()


class Postgres(Service):
    stop_signals = {"smart": signal.SIGTERM, "fast": signal.SIGINT, "immediate": signal.SIGQUIT}

    def __init__(self, fsync=False):
        super().__init__()
        self.fsync = fsync
        # Postgres refuses to run as root.
        if os.geteuid() == 0:
            owner = pwd.getpwnam("nobody")
            with suppress(KeyError):
                owner = pwd.getpwnam("postgres")
            os.chown(self.folder, owner.pw_uid, owner.pw_gid)
            self._run_as = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}

    @staticmethod
    def binaries():
        """The folder that holds the server's programs, or None."""
        if on_path := shutil.which("initdb"):
            return Path(on_path).resolve().parent
        found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
        newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
        return newest and newest.parent

    @classmethod
    def available(cls):
        return cls.binaries() is not None

    @property
    def url(self):
        return self._url_of("postgres")

    def create_database(self, like="template1"):
        """Make a database and give its URL. It is empty, unless it is like another's URL."""
        name = f"liarsdice_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self._url_of(name)

    def start(self):
        if not (self.folder / "data").exists():
            self._initialise()
        return super().start()

    def _url_of(self, database):
        return f"postgres://postgres:{self._password}@127.0.0.1:{self.port}/{database}"

    def _initialise(self):
        password_file = self.folder / "password"
        password_file.write_text(self._password)
        password_file.chmod(0o644)
        options = "--username=postgres --auth=password --encoding=UTF8 --locale=C --no-sync"
        initdb = [self.binaries() / "initdb", "data", "--pwfile=password", *options.split()]
        if self._spawn(initdb).wait():
            raise RuntimeError(f"initdb failed:\n{self.log}")

    def _command(self):
        return [
            self.binaries() / "postgres",
            *("-D", self.folder / "data"),
            f"--port={self.port}",
            "--listen_addresses=127.0.0.1",
            "--unix_socket_directories=",
            "--max_connections=200",
            f"--fsync={'on' if self.fsync else 'off'}",
        ]

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=2):
            return True
        return False


class Redis(Service):
    """Saves nothing, so a restart also wipes it."""

    stop_signals = {"fast": signal.SIGTERM, "immediate": signal.SIGKILL}

    @staticmethod
    def available():
        return shutil.which("redis-server") is not None

    @property
    def url(self):
        return f"redis://:{self._password}@127.0.0.1:{self.port}/0"

    def _command(self):
        return [
            "redis-server",
            *("--bind", "127.0.0.1", "--port", str(self.port)),
            *("--requirepass", self._password),
            *("--save", "", "--appendonly", "no"),
        ]

    def _answers(self):
        client = redis.Redis.from_url(self.url, socket_timeout=2)
        with suppress(redis.ConnectionError, redis.TimeoutError), client:
            return client.ping()
        return False
