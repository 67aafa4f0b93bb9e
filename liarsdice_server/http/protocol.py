"""Uvicorn's HTTP protocol, with limits on requests that never end and answers never read."""

import asyncio
import socket

import httptools
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from languages.messages import Message, because
from liarsdice_server.http import language, observing
from liarsdice_server.http.bridge import Answer
from liarsdice_server.problems import Problem

HEAD_SECONDS = 10
MAX_HEAD_BYTES = 32 * 1024


class GuardedProtocol(HttpToolsProtocol):
    _timer: asyncio.TimerHandle | None = None
    _in_head = True
    _head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        _drop_when_unread(transport.get_extra_info("socket"))
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            return self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            return self._refuse(
                "invalid_request", because("not_http", "This is not well-formed HTTP/1.1.")
            )
        if self._in_head:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                return self._refuse_head()
        # Nothing else times an unfinished head, or the rest of a body that has been refused.
        if self._in_head or self.cycle.response_complete:
            self._start_timer()

    def on_message_begin(self) -> None:
        self._stop_timer()
        self._in_head, self._head_bytes = True, 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.url) + sum(len(n) + len(v) for n, v in self.headers) > MAX_HEAD_BYTES:
            self._refuse_head()
            raise ValueError("Stops the parser.")
        self._stop_timer()
        self._in_head = False
        super().on_headers_complete()

    def _should_upgrade(self) -> bool:
        """Keeps the base class from starting a request that `_decline_upgrade` will parse again."""
        return True

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client and `curl --http2` offer HTTP/2, and the parser then skips their body."""
        method = self.parser.get_method()
        if method == b"CONNECT":
            return self._refuse(
                "method_not_allowed", because("not_a_proxy", "This server is not a proxy.")
            )
        lines = [b"%s %s HTTP/1.1" % (method, self.url)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"\r\n".join([*lines, b"", rest]))

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(HEAD_SECONDS, self._time_out)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_out(self) -> None:
        if self._in_head and self._head_bytes:
            self._refuse(
                "request_timeout",
                because(
                    "head_too_slow",
                    "Send the request's head within {seconds} s.",
                    seconds=HEAD_SECONDS,
                ),
            )
        self.transport.close()

    def _refuse_head(self) -> None:
        self._refuse(
            "too_large",
            because(
                "head_too_large",
                "Keep the URL and headers within {max_kib} KiB.",
                max_kib=MAX_HEAD_BYTES // 1024,
            ),
        )

    def _refuse(self, code: str, detail: Message) -> None:
        if self.transport.is_closing():
            return
        # These are the headers that were read before the fault, if any were.
        wanted = dict(self.headers or ()).get(b"accept-language", b"").decode("latin-1")
        answer = Answer.of(language.refusal(Problem(code, detail), language.best_of(wanted)))
        # No method or path can be trusted from a head like this.
        observing.note_refusal({"method": "", "path": "", "headers": ()}, answer, 0)
        observing.count("", answer, 0)
        headers = [*answer.headers, (b"content-length", b"%d" % len(answer.body))]
        head = b"".join(b"%s: %s\r\n" % header for header in headers) + b"connection: close\r\n"
        self.transport.write(STATUS_LINE[answer.status] + head + b"\r\n" + answer.body)
        self.transport.close()


def _drop_when_unread(link: socket.socket) -> None:
    """Have the kernel drop a client that stops reading, since its buffers hide that from us."""
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        milliseconds = min(settings.UNREAD_SECONDS * 1000, 2**31 - 1)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
