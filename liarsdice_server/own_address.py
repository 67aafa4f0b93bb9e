"""Where this server is, for links that are followed later. A request's Host is never trusted."""

from contextlib import suppress

from django.conf import settings

DEFAULT = "http://127.0.0.1:8000"
# A file, because the Celery worker that sends mail is no child of `liarsdice serve`.
FILE_NAME = "served_at"


def remember(url: str) -> None:
    with suppress(OSError):
        (settings.DATA_DIR / FILE_NAME).write_text(url)


def url() -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    try:
        return (settings.DATA_DIR / FILE_NAME).read_text() or DEFAULT
    except OSError:
        return DEFAULT
