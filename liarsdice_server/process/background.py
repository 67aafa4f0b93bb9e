"""Recurring jobs. Celery runs them in the full set-up, and threads in the embedded one."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

from django.conf import settings

from liarsdice_server import timekeeping
from liarsdice_server.db import connections

SWEEP_QUEUE, DELIVERY_QUEUE = "games", "deliveries"

log = logging.getLogger("liarsdice.background")

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(eq=False)
class Job:
    """Something to do every few seconds. Each app lists its jobs in its `tasks.py`."""

    # Also the name of its Celery task.
    name: str
    run: Callable[[], object]
    seconds: float
    # With no queue, the job runs in every API process instead of on a worker.
    queue: str | None = SWEEP_QUEUE
    # A worker has few threads and deadlines need one, so a slow job must not take them all.
    one_at_a_time: bool = False
    only_with_redis: bool = False
    # With workers, only such a job hears `nudge`, since each takes a thread in every API process.
    takes_nudges: bool = False

    def __post_init__(self) -> None:
        if self.one_at_a_time:
            self.run = one_at_a_time(self.run)


# Every app's `ready()` adds its jobs here.
JOBS: list[Job] = []
_repeaters: dict[str, "Repeater"] = {}


def worker_jobs() -> dict[Job, str]:
    """Return the jobs that Celery's workers run, each with its queue."""
    return {job: job.queue for job in JOBS if job.queue}


def one_at_a_time(function: Callable[Arguments, Result]) -> Callable[Arguments, Result | None]:
    """Make a function return None at once while another thread of this process is inside it."""
    lock = threading.Lock()

    @wraps(function)
    def call_if_free(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result | None:
        if not lock.acquire(blocking=False):
            return None
        try:
            return function(*args, **kwargs)
        finally:
            lock.release()

    return call_if_free


def nudge(name: str) -> None:
    """Ask for a job to run now rather than at its next tick. This never waits and never fails."""
    if repeater := _repeaters.get(name):
        repeater.nudge()


@contextmanager
def running(
    jobs: Iterable[Job], nudger: Callable[[Job], Callable[[], None]] | None = None
) -> Iterator[None]:
    """Give each job a thread in this process for as long as the block lasts.

    With a `nudger`, workers run the jobs that have a queue, and a thread only passes on nudges.
    """
    made = {}
    for job in jobs:
        if nudger and job.queue:
            if job.takes_nudges:
                made[job.name] = Repeater(nudger(job), None)
        elif settings.REDIS_URL or not job.only_with_redis:
            made[job.name] = Repeater(job.run, job.seconds)
    _repeaters.update(made)
    for repeater in made.values():
        repeater.start()
    try:
        yield
    finally:
        for name in made:
            _repeaters.pop(name).stop()


def run_safely(job: Callable[[], object]) -> None:
    """Run a job outside any request. It will run again soon, so a failure is only logged."""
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
