"""The real `liarsdice` commands, run as plain processes that log to files."""

import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from tests.support import forks
from tests.support.once import made_once_for_schema
from tests.support.services import LOOPBACK, free_port
from tests.support.waiting import wait_until

__all__ = ["Deployment", "Process", "clean_environment", "wait_until"]

LIARSDICE = (sys.executable, "-m", "liarsdice_server")
SQLITE_FILE = "liarsdice.sqlite3"
# A prelude for servers that many tests share, and that register many players.
CHEAP_PASSWORDS = """
from liarsdice_server import settings
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""
OVERRIDE = """
import datetime, os, unittest.mock, django
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
django.setup()
unittest.mock.patch({name!r}, {value!r}).start()
"""


def clean_environment():
    """This process's environment, less everything that configures the server."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DATABASE_URL", "REDIS_URL")
        and not name.startswith(("LIARSDICE_", "DJANGO_", "CELERY_"))
    }
    # The docs' scripts run python3 for each move, and a version manager's shim is slow to start.
    return kept | {"PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])}


def _start(command, env, cwd, files, cold):
    """Start a command in a session of its own, with `files` as its input, output and errors."""
    if not cold and env.get("PYTHONPATH") == os.environ.get("PYTHONPATH"):
        return forks.Fork(command, env, cwd, files)
    streams = dict(zip(("stdin", "stdout", "stderr"), files, strict=True))
    return subprocess.Popen(command, env=env, cwd=cwd, start_new_session=True, **streams)


def run_to_end(command, *, env, cwd, input="", timeout=120, cold=False):
    """Run a Python command with `input` on a pipe, and return its CompletedProcess."""
    reading, writing = os.pipe()
    with os.fdopen(writing, "w", encoding="utf-8") as pipe:
        pipe.write(input)
    with (
        os.fdopen(reading) as stdin,
        tempfile.TemporaryFile("w+", encoding="utf-8") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8") as stderr,
    ):
        process = _start(command, env, cwd, (stdin, stdout, stderr), cold)
        try:
            status = process.wait(timeout)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(command, status, stdout.read(), stderr.read())


class Process:
    """One command in a process group of its own. With a port, starting waits until it is ready."""

    def __init__(self, command, *, env, cwd, log_path, port=None, cold=False, host=LOOPBACK):
        self.cold = cold
        self.command = command
        self.env = env
        self.cwd = cwd
        self.log_path = log_path
        self.host = host
        self.port = port
        self._popen = None
        self._group_ended = True

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    @property
    def log(self):
        """All that it has printed, across restarts."""
        return self.log_path.read_text(errors="replace")

    @property
    def pid(self):
        return self._popen.pid

    @property
    def running(self):
        return self._popen is not None and self._popen.poll() is None

    def start(self, timeout=90):
        with Path(os.devnull).open() as nothing, self.log_path.open("ab") as log:
            self._popen = _start(self.command, self.env, self.cwd, (nothing, log, log), self.cold)
        self._group_ended = False
        if self.port is not None:
            try:
                wait_until(self._ready, timeout)
            except TimeoutError:
                raise TimeoutError(f"{self.url}/readyz never gave 200:\n{self.log}") from None
        return self

    def kill(self):
        """End it and its children with no warning, as a power cut would."""
        if self._group_ended:
            return
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self._popen.wait()
        self._group_ended = True

    @contextmanager
    def frozen(self):
        """Stop it dead for the length of the block, with its connections left open."""
        os.killpg(self.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            if not self._group_ended:
                os.killpg(self.pid, signal.SIGCONT)

    def stop(self, timeout=30):
        """Ask it to shut down, and give its exit status. Raises if it hangs."""
        self._popen.terminate()
        try:
            return self._popen.wait(timeout)
        finally:
            self.kill()

    def restart(self):
        """Run the same command again, on the same port, stopping it first if need be."""
        self.stop()
        # Killed children can hold the listening socket for a moment after their parent is gone.
        if self.port is not None:
            wait_until(lambda: self.readyz() is None)
        return self.start()

    def _ready(self):
        if not self.running:
            raise RuntimeError(f"The server exited with {self._popen.returncode}:\n{self.log}")
        return self.readyz() == 200

    def readyz(self):
        # Not httpx, which would load every certificate authority for each poll.
        link = HTTPConnection(self.host, self.port, timeout=5)
        with suppress(OSError, HTTPException), closing(link):
            link.request("GET", "/readyz", headers={"Host": LOOPBACK})
            return link.getresponse().status
        return None


class Deployment:
    """Processes that share one configuration. Leaving the `with` block ends them all."""

    def __init__(self, data_dir, database_url=None, redis_url=None, env=None):
        self.data_dir = Path(data_dir).resolve()
        self.database_url = database_url
        self.redis_url = redis_url
        chosen = {
            "LIARSDICE_DATA_DIR": str(self.data_dir),
            "LIARSDICE_RATE_LIMITS": "off",
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
            "PYTHONUNBUFFERED": "1",
            "PYTHONDONTWRITEBYTECODE": "",
            **(env or {}),
        }
        self.env = clean_environment() | {k: v for k, v in chosen.items() if v is not None}
        self.processes = []
        # Python that each later command runs first.
        self.prelude = ""
        # Whether each starts a new interpreter, as it must for a benchmark to be true.
        self.cold = "PYTEST_VERSION" not in os.environ
        # Logs and the working folder stay apart from the data, which tests inspect and copy.
        self._scratch = tempfile.TemporaryDirectory(
            prefix="liarsdice-run-", ignore_cleanup_errors=True
        )
        self.cwd = Path(self._scratch.name)
        # A killed process cannot delete its own temporary files.
        self.env["TMPDIR"] = str(self.cwd)

    def override(self, name, value):
        """Give a constant another value in later processes, usually to shorten a wait."""
        self.prelude += OVERRIDE.format(name=name, value=value)

    def start(self):
        """Bring up the server, with a worker and beat if there is a Redis, and give the server."""
        server = self.serve()
        if self.redis_url:
            self.worker()
            self.beat()
        return server

    def serve(self, workers=1, port=None, host=LOOPBACK):
        port = port or free_port()
        database = self.data_dir / SQLITE_FILE
        if not self.database_url and not database.exists():
            self.data_dir.mkdir(parents=True, exist_ok=True)
            database.write_bytes(migrated_sqlite().read_bytes())
        where = ("--port", port) if host == LOOPBACK else ("--host", host, "--port", port)
        return self.spawn("serve", *where, "--workers", workers, port=port, host=host)

    def worker(self, *args):
        return self.spawn("worker", *args)

    def beat(self):
        return self.spawn("beat")

    def spawn(self, *command, port=None, host=LOOPBACK):
        """Start `liarsdice COMMAND` in the background."""
        process = Process(
            self._command_line(command),
            env=dict(self.env),
            cwd=self.cwd,
            log_path=self.cwd / f"{len(self.processes)}-{command[0]}.log",
            port=port,
            cold=self.cold,
            host=host,
        )
        self.processes.append(process)
        return process.start()

    def running(self, command):
        """The processes that were started with that command."""
        return [process for process in self.processes if command in process.command]

    def run(self, *command, check=True, input="", timeout=120):
        """Run `liarsdice COMMAND` to its end, and give the CompletedProcess with its text."""
        line = self._command_line(command)
        done = run_to_end(
            line, env=self.env, cwd=self.cwd, input=input, timeout=timeout, cold=self.cold
        )
        if check and done.returncode:
            raise RuntimeError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

    def _command_line(self, command):
        after_prelude = f"{self.prelude}\nfrom liarsdice_server.cli import main; main()"
        program = (sys.executable, "-c", after_prelude) if self.prelude else LIARSDICE
        return [*program, *map(str, command)]

    @property
    def logs(self):
        return "\n".join(f"--- {each.log_path.name}\n{each.log}" for each in self.processes)

    def close(self):
        for process in self.processes:
            process.kill()
        self._scratch.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self.close()


def migrated_sqlite():
    """Migrating takes longer than most tests, so they start from a copy of this file."""

    def fill(folder):
        with Deployment(folder) as deployment:
            deployment.run("migrate", timeout=600)
        # The last connection to close folds the write-ahead log into the file.
        with closing(sqlite3.connect(folder / SQLITE_FILE)) as database:
            database.execute("PRAGMA wal_checkpoint")

    return made_once_for_schema("sqlite", fill) / SQLITE_FILE
