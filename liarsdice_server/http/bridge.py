"""Runs Django's synchronous handler on a bounded set of threads, in one hop for each request."""

import asyncio
import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from typing import Any, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponseBase

from languages.messages import because
from liarsdice_server.db import connections
from liarsdice_server.http.waiting import RECHECK, Wait
from liarsdice_server.problems import unavailable

T = TypeVar("T")

QUEUE_SECONDS = 3.0
RUN_SECONDS = 20.0
TOO_BUSY = because("server_busy", "The server is too busy.")


@dataclass(slots=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    wait: Wait | None
    route: str

    @classmethod
    def of(cls, response: HttpResponseBase) -> "Answer":
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [
            (name.encode("latin-1"), value.encode("latin-1"))
            for name, value in (*response.items(), *cookies)
        ]
        wait, route = getattr(response, "wait", None), getattr(response, "route", "")
        return cls(response.status_code, headers, b"".join(response), wait, route)


class Bridge:
    def __init__(self) -> None:
        self._handler = WSGIHandler()
        self._threads = ThreadPoolExecutor(settings.THREADS, thread_name_prefix="request")
        self._admitted = 0

    async def respond(self, scope: Mapping[str, Any], body: bytes, recheck: bool = False) -> Answer:
        return await self.run(lambda: self._respond(environ_of(scope, body) | {RECHECK: recheck}))

    async def run(self, job: Callable[[], T]) -> T:
        """Do work that needs the database, or raise `unavailable` rather than pile up."""
        if self._admitted >= settings.THREADS + settings.QUEUE_LIMIT:
            raise unavailable(TOO_BUSY)
        self._admitted += 1
        try:
            async with asyncio.timeout(RUN_SECONDS):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._threads, _start, job, time.monotonic())
        except TimeoutError:
            raise unavailable(
                because("request_too_slow", "The request is taking too long.")
            ) from None
        finally:
            self._admitted -= 1

    def _respond(self, environ: dict[str, Any]) -> Answer:
        # The signals around a request would only tidy the connection, as `drop_if_dead` does.
        request = WSGIRequest(environ)
        response = self._handler.get_response(request)
        try:
            answer = Answer.of(response)
        finally:
            if response.streaming:
                response.close()
        if answer.wait is None:
            _break_cycles(request, response)
        return answer


def _break_cycles(request: WSGIRequest, response: HttpResponseBase) -> None:
    """Free a finished request now. Left to the collector, it takes memory and causes pauses."""
    context = getattr(response, "renderer_context", {})
    for part in filter(None, (request, context.get("request"), context.get("view"), response)):
        vars(part).clear()


def _start(job: Callable[[], T], queued_at: float) -> T:
    if time.monotonic() - queued_at > QUEUE_SECONDS:
        raise unavailable(TOO_BUSY)
    connections.drop_if_dead()
    return job()


def environ_of(scope: Mapping[str, Any], body: bytes) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # An underscore would let one header pose as another, such as X-Forwarded-For.
        if b"_" in raw_name:
            continue
        name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
        value = raw_value.decode("latin-1")
        joint = "; " if name == "HTTP_COOKIE" else ","
        environ[name] = environ[name] + joint + value if name in environ else value
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "RAW_PATH": scope.get("raw_path") or b"",
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": _content_type(environ.get("HTTP_CONTENT_TYPE", "")),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": (scope.get("client") or ("",))[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _content_type(header: str) -> str:
    """Remove the charset, or Django would decode queries and forms with it, even `rot13`."""
    kind, *parameters = header.split(";")
    return ";".join([kind, *(p for p in parameters if p.strip().lower().startswith("boundary="))])
