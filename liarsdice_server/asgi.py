"""The ASGI application, and the background jobs that run as long as it does."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "liarsdice_server.settings")
django.setup()

from games.live import watchers  # noqa: E402
from languages import catalogue  # noqa: E402
from liarsdice_server import timekeeping  # noqa: E402
from liarsdice_server.http.gateway import Gateway  # noqa: E402
from liarsdice_server.metrics.ledger import flushing_to_redis  # noqa: E402
from liarsdice_server.process import background  # noqa: E402


@contextmanager
def running_jobs() -> Iterator[None]:
    timekeeping.install()
    # The embedded set-up never loads Celery.
    nudger = None
    if settings.REDIS_URL:
        from liarsdice_server import celery

        nudger = celery.nudger
    with flushing_to_redis(), background.running(background.JOBS, nudger):
        yield


application = Gateway(background=running_jobs, while_waiting=watchers.while_waiting)

# This logs whatever is wrong with the operator's own languages.
catalogue.files()

# Load every view now, and then spare the collector from going through all that was imported.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
gc.set_threshold(5000)
