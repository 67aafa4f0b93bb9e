"""Recurring work on a thread of the server process."""

import logging
import threading
from collections.abc import Callable

from liarsdice_server.db import connections

SWEEP_QUEUE = "games"

log = logging.getLogger("liarsdice.background")

# How this process hurries each job along, by the job's name.
nudges: dict[str, Callable[[], None]] = {}


def nudge(name: str) -> None:
    """Ask for a job to run now rather than at its next tick. Never waits, never fails."""
    if hurry := nudges.get(name):
        hurry()


def run_safely(job: Callable[[], object]) -> None:
    """Run a job outside any request. It will come round again, so a failure is only logged."""
    try:
        connections.drop_if_dead()
        job()
    except connections.DATABASE_AWAY:
        log.warning("The database is not answering", extra={"fields": {"job": job.__name__}})
        connections.current().close()
    except Exception:
        log.exception("A job failed", extra={"fields": {"job": job.__name__}})


class Repeater:
    """Runs a job at once when nudged, and otherwise every so many seconds, if given."""

    def __init__(self, job: Callable[[], object], seconds: float | None) -> None:
        self._job, self._seconds = job, seconds
        self._nudged = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._loop, name=job.__name__, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def nudge(self) -> None:
        self._nudged.set()

    def stop(self) -> None:
        self._stopping = True
        self._nudged.set()
        self._thread.join(timeout=1)

    def _loop(self) -> None:
        while not self._stopping:
            self._nudged.clear()
            run_safely(self._job)
            self._nudged.wait(self._seconds)
        connections.current().close()
