"""Where this server is, for links that are followed later. A request's Host is never trusted."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from liarsdice_server.network.interfaces import is_this_machine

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


def for_others(request: HttpRequest) -> str | None:
    """Return the URL at which others reach the server, or None if the request's own will do."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host, _ = split_domain_port(request.get_host())
    if not (is_this_machine(host) and is_this_machine(request.META.get("REMOTE_ADDR", ""))):
        return None
    served_at = url()
    return None if is_this_machine(urlsplit(served_at).hostname or "") else served_at
