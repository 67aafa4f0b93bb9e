"""The Celery app. It only carries ticks: what is due is always read from the database."""

import os
import time
from collections.abc import Callable
from typing import Any

import django
from celery import Celery, signals
from celery.beat import Scheduler
from django.apps import apps
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
if not apps.ready:
    django.setup()

from liarsdice_server.config import redis_address
from liarsdice_server.db import redis_link
from liarsdice_server.news import wakeups
from liarsdice_server.process.background import Job, run_safely, worker_jobs

# The limit for each queue. Any tick does all that is due, so the older ones add nothing.
MOST_TICKS_WAITING = 100
NUDGE_GAP_SECONDS = 0.05

_redis = redis_address.parse(settings.REDIS_URL or "redis://")

# Celery's Django support would close every connection after every task.
app = Celery("liarsdice", fixups=[])
app.conf.update(
    broker_url=_redis.url,
    broker_use_ssl=_redis.tls or None,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2, **_redis.tuning},
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    # A thread pool acknowledges late; with a small prefetch the ticks would stall behind that.
    worker_prefetch_multiplier=64,
    beat_scheduler="liarsdice_server.celery:Ticker",
)


def send_tick(job: Job) -> None:
    """Ask a worker to run the job. If Redis is away, the work waits for the next tick."""
    queue = worker_jobs()[job]
    # The newest are on the left. Celery's own expiry would leave them all in Redis, and would have
    # a worker whose clock is ahead throw away every tick. This goes first because it
    # logs why Redis is away, while Celery waits for it in silence.
    redis_link.attempt(lambda client: client.ltrim(queue, 0, MOST_TICKS_WAITING - 2))
    try:
        app.send_task(job.name, queue=queue, ignore_result=True)
    except (OperationalError, RedisError) as error:
        redis_link.note_refusal(error.__cause__ or error)


def nudger(job: Job) -> Callable[[], None]:
    """Return a function that sends the job an extra tick."""

    def ask_worker() -> None:
        send_tick(job)
        # Nudges that come meanwhile share the next tick, however busy the server is.
        time.sleep(NUDGE_GAP_SECONDS)

    return ask_worker


class Ticker(Scheduler):
    """Celery's own scheduler goes by the time of day, and falls silent if that is set back."""

    def setup_schedule(self) -> None:
        # All are due at once, or a beat that is often restarted would never reach the rare ones.
        self._due = dict.fromkeys(worker_jobs(), time.monotonic())

    def tick(self, *args: Any, **options: Any) -> float:
        for job, due in self._due.items():
            if (now := time.monotonic()) >= due:
                self._due[job] = now + job.seconds
                send_tick(job)
        return max(0, min(self._due.values()) - time.monotonic())


def _register(job: Job) -> None:
    @app.task(name=job.name)
    def tick() -> None:
        run_safely(job.run)


for _job in worker_jobs():
    _register(_job)


@signals.worker_init.connect
def start_sending_wakeups(**_: object) -> None:
    wakeups.start_sending()


@signals.setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Having a receiver at all stops Celery from replacing Django's logging set-up."""
