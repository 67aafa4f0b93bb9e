"""Throwaway Postgres and Redis servers, each on a free loopback port in a temporary folder."""

import fcntl
import itertools
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import psycopg
import redis

from tests.support.waiting import wait_until

CANNOT_START = (OSError, RuntimeError)
LOOPBACK = "127.0.0.1"
# Below those that the system hands out, which a connection could take before a server starts.
PORTS = range(20_000, 32_768)


def free_port():
    """Give the next unused one of PORTS. All test processes share the count, so no two get one."""
    count = platformdirs.user_cache_path("liarsdice-ports", ensure_exists=True) / "last"
    with count.open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        last = int(count.read_text() or 0)
        for port in itertools.chain(range(max(last + 1, PORTS.start), PORTS.stop), PORTS):
            with suppress(OSError), socket.socket() as probe:
                probe.bind((LOOPBACK, port))
                count.write_text(str(port))
                return port
    raise RuntimeError("No port is free.")


def system_program(name):
    """Debian keeps some servers in a folder that is only on root's PATH."""
    return shutil.which(name) or f"/usr/sbin/{name}"


class Service:
    """Keeps its port and data across `stop` and `start`; `close` ends it and deletes the data."""

    stop_signals = {}

    def __init__(self, host=LOOPBACK):
        self.host = host
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"liarsdice-{type(self).__name__.lower()}-"))
        self.password = secrets.token_hex(16)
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

    @contextmanager
    def frozen(self):
        """Stop its main process dead for the length of the block."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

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

    def _give_up_root(self):
        """Postgres and PgBouncer refuse to run as root."""
        if os.geteuid() == 0:
            owner = pwd.getpwnam("nobody")
            with suppress(KeyError):
                owner = pwd.getpwnam("postgres")
            for path in (self.folder, *self.folder.rglob("*")):
                os.chown(path, owner.pw_uid, owner.pw_gid)
            self._run_as = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}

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

    def __init__(self, fsync=False, saved=None):
        """It starts empty, or with the databases that another's `save` left in `saved`."""
        super().__init__()
        self.fsync, self.saved = fsync, saved
        if saved:
            shutil.copytree(saved / "data", self.folder / "data")
            self.password = (saved / "password").read_text()
        self._give_up_root()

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
        return self.url_of("postgres")

    def create_database(self, like="template1"):
        """Make a database and give its URL. It is empty, unless it is like another's URL."""
        name = f"liarsdice_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url_of(name)

    def start(self):
        if not (self.folder / "data").exists():
            self._initialise()
        return super().start()

    def save(self, folder):
        """Stop, and leave a copy of every database there."""
        self.stop()
        shutil.copytree(self.folder / "data", folder / "data")
        (folder / "password").write_text(self.password)

    def configure(self, name, value):
        """Change a setting of the running server. Sessions take it up a moment later."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET {name} = '{value}'")
            connection.execute("SELECT pg_reload_conf()")

    def url_of(self, database):
        return f"postgres://postgres:{self.password}@127.0.0.1:{self.port}/{database}"

    def _initialise(self):
        if not self.available():
            raise RuntimeError("There is no initdb on PATH or in /usr/lib/postgresql.")
        password_file = self.folder / "password"
        password_file.write_text(self.password)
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
        return f"redis://:{self.password}@{self.host}:{self.port}/0"

    def _command(self):
        return [
            "redis-server",
            *("--bind", self.host, "--port", str(self.port)),
            *("--requirepass", self.password),
            *("--save", "", "--appendonly", "no"),
        ]

    def _answers(self):
        client = redis.Redis.from_url(self.url, socket_timeout=2)
        with suppress(redis.ConnectionError, redis.TimeoutError), client:
            return client.ping()
        return False
