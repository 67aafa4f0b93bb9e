"""The real `liarsdice` commands, run as plain processes that log to files."""

import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from tests.support.services import free_port
from tests.support.waiting import wait_until

__all__ = ["Deployment", "Process", "clean_environment", "wait_until"]

LIARSDICE = (sys.executable, "-m", "liarsdice_server")
SQLITE_FILE = "liarsdice.sqlite3"


def clean_environment():
    """This process's environment, less everything that configures the server."""
    return {
        name: value
        for name, value in os.environ.items()
        if name not in ("DATABASE_URL", "REDIS_URL")
        and not name.startswith(("LIARSDICE_", "DJANGO_", "CELERY_"))
    }


class Process:
    """One command in a process group of its own. With a port, starting waits until it is ready."""

    def __init__(self, command, *, env, cwd, log_path, port=None):
        self.command = command
        self.env = env
        self.cwd = cwd
        self.log_path = log_path
        self.port = port
        self._popen = None
        self._group_ended = True

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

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

    def start(self):
        with self.log_path.open("ab") as log:
            self._popen = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._group_ended = False
        if self.port is not None:
            try:
                wait_until(self._ready, timeout=90)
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
            wait_until(lambda: self._readyz() is None)
        return self.start()

    def _ready(self):
        if not self.running:
            raise RuntimeError(f"The server exited with {self._popen.returncode}:\n{self.log}")
        return self._readyz() == 200

    def _readyz(self):
        # Not httpx, which would load every certificate authority for each poll.
        link = HTTPConnection("127.0.0.1", self.port, timeout=5)
        with suppress(OSError, HTTPException), closing(link):
            link.request("GET", "/readyz")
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
        # Logs and the working folder stay apart from the data, which tests inspect and copy.
        self._scratch = tempfile.TemporaryDirectory(
            prefix="liarsdice-run-", ignore_cleanup_errors=True
        )
        self.cwd = Path(self._scratch.name)
        # A killed process cannot delete its own temporary files.
        self.env["TMPDIR"] = str(self.cwd)

    def start(self):
        """Bring up the server, with a worker and beat if there is a Redis, and give the server."""
        server = self.serve()
        if self.redis_url:
            self.worker()
            self.beat()
        return server

    def serve(self, workers=1, port=None):
        port = port or free_port()
        database = self.data_dir / SQLITE_FILE
        if not self.database_url and not database.exists():
            self.data_dir.mkdir(parents=True, exist_ok=True)
            database.write_bytes(_migrated_sqlite())
        return self.spawn("serve", "--port", port, "--workers", workers, port=port)

    def worker(self, *args):
        return self.spawn("worker", *args)

    def beat(self):
        return self.spawn("beat")

    def spawn(self, *command, port=None):
        """Start `liarsdice COMMAND` in the background."""
        process = Process(
            [*LIARSDICE, *map(str, command)],
            env=dict(self.env),
            cwd=self.cwd,
            log_path=self.cwd / f"{len(self.processes)}-{command[0]}.log",
            port=port,
        )
        self.processes.append(process)
        return process.start()

    def run(self, *command, check=True, input="", timeout=120):
        """Run `liarsdice COMMAND` to its end, and give the CompletedProcess with its text."""
        done = subprocess.run(
            [*LIARSDICE, *map(str, command)],
            env=self.env,
            cwd=self.cwd,
            input=input,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        if check and done.returncode:
            raise RuntimeError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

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


@cache
def _migrated_sqlite():
    """Migrating takes longer than most tests, so their servers start from a copy."""
    with tempfile.TemporaryDirectory() as folder, Deployment(folder) as deployment:
        deployment.run("migrate")
        with closing(sqlite3.connect(Path(folder) / SQLITE_FILE)) as database:
            return database.serialize()
