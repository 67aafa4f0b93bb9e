"""Recurring jobs. Celery runs them in the full set-up, and threads in the embedded one."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from liarsdice_server import timekeeping
from liarsdice_server.db import connections

SWEEP_QUEUE, DELIVERY_QUEUE = "games", "deliveries"

log = logging.getLogger("liarsdice.background")

# How this process hurries each job along, by the job's name.
nudges: dict[str, Callable[[], None]] = {}


@dataclass(frozen=True, slots=True)
class Job:
    # Also the name of its Celery task.
    name: str
    run: Callable[[], object]
    seconds: float
    queue: str = SWEEP_QUEUE


def all_jobs() -> list[Job]:
    return [job for path in settings.JOB_LISTS for job in import_string(path)]


def nudge(name: str) -> None:
    """Ask for a job to run now rather than at its next tick. Never waits, never fails."""
    if hurry := nudges.get(name):
        hurry()


def run_safely(job: Callable[[], object]) -> None:
    """Run a job outside any request. It will come round again, so a failure is only logged."""
    try:
        connections.drop_if_dead()
        timekeeping.check()
        job()
    except connections.DATABASE_AWAY as error:
        held = connections.is_lock_timeout(error)
        cause = "A job gave way to a lock" if held else "The database is not answering"
        log.warning(cause, extra={"fields": {"job": job.__name__}})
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
