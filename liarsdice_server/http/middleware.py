"""Our own middleware: request ids and logs, checks of the URL, and the API's conventions."""

import time
from collections.abc import Callable
from urllib.parse import unquote_to_bytes

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from languages.messages import Message, because
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http import errors, ignored, observing
from liarsdice_server.http.observing import PROBES
from liarsdice_server.http.waiting import RECHECK
from liarsdice_server.problems import Problem
from liarsdice_server.process import logs

Respond = Callable[[HttpRequest], HttpResponseBase]

# Programs call these paths. They take no cookie, and every failure is answered as a problem.
FOR_PROGRAMS = ("/api/", *PROBES)


def observe(respond: Respond) -> Respond:
    """Give the request an id, log it, and tell the gateway which route to count it under."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request_id = observing.request_id(request.META.get("HTTP_X_REQUEST_ID", ""))
        restore = logs.request_id.set(request_id)
        began = time.perf_counter()
        try:
            response = respond(request)
            response["X-Request-ID"] = request_id
            match = request.resolver_match
            response.route = observing.route_of(match)  # type: ignore[attr-defined]
            if not request.META.get(RECHECK):
                seconds = time.perf_counter() - began
                observing.log_request(request.method, match, response.status_code, seconds)
            return response
        finally:
            logs.request_id.reset(restore)

    return middleware


def screen(respond: Respond) -> Respond:
    """Refuse a URL that no database could look up, or a host that is not ours."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        fault = _url_fault(request) or _host_fault(request)
        return errors.answer(Problem("invalid_request", fault)) if fault else respond(request)

    return middleware


def _url_fault(request: HttpRequest) -> Message | None:
    if "\x00" in request.path_info:
        return because("nul_in_path", "The path holds a NUL character. Remove it.")
    for pair in request.META.get("QUERY_STRING", "").split("&"):
        try:
            clean = "\x00" not in unquote_to_bytes(pair.encode("latin-1")).decode()
        except UnicodeError:
            clean = False
        if not clean:
            name = ascii(pair.partition("=")[0][:40])
            return because(
                "query_not_text",
                "The query parameter {name} holds a NUL or is not UTF-8. Send ordinary text.",
                name=name,
            )
    return None


def _host_fault(request: HttpRequest) -> Message | None:
    try:
        # A load balancer probes by whatever address it has.
        if not request.path_info.startswith(PROBES):
            request.get_host()
    except DisallowedHost:
        return because(
            "unknown_host",
            "The Host header is not this server's name. Add it to LIARSDICE_ALLOWED_HOSTS.",
        )
    return None


def api_conventions(respond: Respond) -> Respond:
    """Make the API and the probes ignore cookies and a trailing slash, and add their headers."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(FOR_PROGRAMS):
            return respond(request)
        request.path = request.path_info = request.path_info.rstrip("/")
        request.META.pop("HTTP_COOKIE", None)
        response = respond(request)
        if request.resolver_match is None:
            response = errors.answer(Problem("not_found", errors.NO_SUCH_ROUTE))
        if names := ignored.parameters(request):
            response[ignored.HEADER] = names
        response.headers.setdefault("Cache-Control", "no-store")
        acting = "HTTP_ACT_AS" in request.META
        response["Vary"] = "Authorization, Act-As" if acting else "Authorization"
        response["X-Content-Type-Options"] = "nosniff"
        return response

    return middleware


class ProblemMiddleware(MiddlewareMixin):
    """Answers a program's failed request as a problem, and a page's too if the database is away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_AWAY) or request.path_info.startswith(FOR_PROGRAMS):
            return errors.handle_exception(error)
        return None
