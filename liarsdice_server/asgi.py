"""The ASGI application, and the threads that live as long as it does."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
django.setup()

from games.tasks import JOBS  # noqa: E402
from liarsdice_server.background import Repeater  # noqa: E402
from liarsdice_server.http.gateway import Gateway  # noqa: E402


@asynccontextmanager
async def lifespan() -> AsyncIterator[None]:
    # With Redis, Celery runs the jobs instead.
    repeaters = [] if settings.REDIS_URL else [Repeater(job.run, job.seconds) for job in JOBS]
    for repeater in repeaters:
        repeater.start()
    yield
    for repeater in repeaters:
        repeater.stop()


application = Gateway(lifespan=lifespan)
