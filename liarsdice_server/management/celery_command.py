"""What the two Celery commands share."""

from celery import Celery
from django.conf import settings
from django.core.management import CommandError


def celery_app() -> Celery:
    if not settings.REDIS_URL:
        raise CommandError(
            "This needs REDIS_URL. Without it, `liarsdice serve` does the same work by itself."
        )
    from liarsdice_server.celery import app

    return app
