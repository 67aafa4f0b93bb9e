"""The ASGI application, and the threads that live as long as it does."""

import gc
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
django.setup()

from games.live import watchers  # noqa: E402
from games.services import deadlines, outages  # noqa: E402
from liarsdice_server import timekeeping  # noqa: E402
from liarsdice_server.http.gateway import Gateway  # noqa: E402
from liarsdice_server.metrics.ledger import flushing_to_redis  # noqa: E402
from liarsdice_server.process.background import Job, Repeater, all_jobs, nudges  # noqa: E402
from tournaments.services import sweep as tournaments  # noqa: E402

NUDGE_GAP_SECONDS = 0.05


def _repeater(job: Job) -> Repeater:
    """Without Redis this process runs the job; with it, it only asks a worker to hurry."""
    if not settings.REDIS_URL:
        return Repeater(job.run, job.seconds)
    from liarsdice_server.celery import send_tick

    def ask_worker() -> None:
        send_tick(job)
        # Nudges that come meanwhile share the next tick, however busy the server is.
        time.sleep(NUDGE_GAP_SECONDS)

    return Repeater(ask_worker, None)


@contextmanager
def background() -> Iterator[None]:
    timekeeping.install()
    repeaters = [Repeater(outages.api_beat, outages.BEAT.total_seconds())]
    repeaters.append(Repeater(watchers.report, watchers.REPORT_SECONDS))
    if settings.REDIS_URL:
        repeaters.append(Repeater(deadlines.sweep_if_workers_have_stopped, seconds=0.5))
        repeaters.append(Repeater(tournaments.sweep_if_workers_have_stopped, seconds=1))
    for job in all_jobs():
        repeaters.append(_repeater(job))
        nudges[job.name] = repeaters[-1].nudge
    for repeater in repeaters:
        repeater.start()
    with flushing_to_redis():
        yield
    for repeater in repeaters:
        repeater.stop()


application = Gateway(background=background, while_waiting=watchers.while_waiting)

# Load every view now, and then spare the collector from going through all that was imported.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
gc.set_threshold(5000)
