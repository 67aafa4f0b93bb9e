"""Logs and counts requests by route, since paths and queries can hold secrets."""

import logging
import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.urls import Resolver404, ResolverMatch, get_resolver

from liarsdice_server.http.bridge import Answer
from liarsdice_server.metrics import instruments
from liarsdice_server.process import logs

# Asked by machines, at any address and over plain HTTP, too often to be worth logging.
PROBES = ("/healthz", "/readyz", "/metrics")
REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

log = logging.getLogger("liarsdice.requests")


def request_id(given: str) -> str:
    return given if REQUEST_ID.fullmatch(given) else os.urandom(8).hex()


def route_of(match: ResolverMatch | None) -> str:
    return _as_path(match.route) if match else "other"


@cache
def _as_path(route: str) -> str:
    """Write a route as a plain path, even if it is a regular expression."""
    named = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", route)
    return "/" + re.sub(r"/\?|[$^\\]", "", named)


def log_request(
    method: str | None, match: ResolverMatch | None, status: int, seconds: float
) -> None:
    route = route_of(match)
    if route in PROBES or not log.isEnabledFor(logging.INFO):
        return
    fields = {"method": _known(method), "route": route, "status": status}
    fields["ms"] = round(seconds * 1000, 1)
    if match and "game_id" in match.kwargs:
        fields["game"] = match.kwargs["game_id"]
    log.info("request", extra={"fields": fields})


def count(method: str, answer: Answer, seconds: float) -> None:
    method = _known(method)
    instruments.REQUESTS.count(method, answer.route, str(answer.status))
    instruments.LATENCY.observe(seconds, method, answer.route)


def note_refusal(scope: Mapping[str, Any], refusal: Answer, seconds: float) -> None:
    """Do for one of the gateway's own refusals what the middleware does for other answers."""
    try:
        match = get_resolver().resolve(scope["path"].rstrip("/"))
    except Resolver404:
        match = None
    refusal.route = route_of(match)
    inherited = dict(refusal.headers).get(b"X-Request-ID")
    given = inherited or dict(scope["headers"]).get(b"x-request-id", b"")
    chosen = request_id(given.decode("latin-1"))
    if not inherited:
        refusal.headers.append((b"X-Request-ID", chosen.encode()))
    restore = logs.request_id.set(chosen)
    log_request(scope["method"], match, refusal.status, seconds)
    logs.request_id.reset(restore)


def _known(method: str | None) -> str:
    return method if method in METHODS else "other"
