"""The Celery app. It only carries ticks: what is due is always read from the database."""

import os
from contextlib import suppress

import django
from celery import Celery, signals
from django.apps import apps
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
if not apps.ready:
    django.setup()

from games.tasks import JOBS, Job
from liarsdice_server.background import run_safely

TICK_EXPIRES_SECONDS = 5

# Celery's Django support would close every connection after every task.
app = Celery("liarsdice", fixups=[])
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2},
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    # A thread pool acknowledges late; with a small prefetch the ticks would stall behind that.
    worker_prefetch_multiplier=64,
    beat_scheduler="celery.beat:Scheduler",
    beat_max_loop_interval=1,
    beat_schedule={
        job.name: {
            "task": job.name,
            "schedule": job.seconds,
            "options": {"queue": job.queue, "expires": max(job.seconds, TICK_EXPIRES_SECONDS)},
        }
        for job in JOBS
    },
)


def send_tick(job: Job) -> None:
    """An extra tick, ahead of beat's. If Redis is away, the work waits for the next one."""
    with suppress(OperationalError, RedisError):
        app.send_task(job.name, queue=job.queue, expires=TICK_EXPIRES_SECONDS, ignore_result=True)


def _register(job: Job) -> None:
    @app.task(name=job.name)
    def tick() -> None:
        run_safely(job.run)


for _job in JOBS:
    _register(_job)


@signals.setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Having a receiver at all stops Celery from replacing Django's logging set-up."""
