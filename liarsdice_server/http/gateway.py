"""The ASGI entry point: reads each request on the event loop, then hands it to Django."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

from liarsdice_server.http import errors
from liarsdice_server.http.bridge import Answer, Bridge
from liarsdice_server.http.parsing import MAX_BODY_BYTES, too_large
from liarsdice_server.problems import Problem

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

BODY_SECONDS = 5


class Gateway:
    def __init__(self, *, lifespan: Callable[[], AbstractAsyncContextManager[None]]) -> None:
        self._lifespan = lifespan
        self._bridge = Bridge()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
        elif scope["type"] == "lifespan":
            await receive()
            async with self._lifespan():
                await send({"type": "lifespan.startup.complete"})
                await receive()
            await send({"type": "lifespan.shutdown.complete"})

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(scope, receive)
            if body is None:
                return
            answer = await self._bridge.respond(scope, body)
        except Problem as problem:
            answer = _refusal(problem)
        await _send_whole(send, answer)


async def _read_body(scope: Scope, receive: Receive) -> bytes | None:
    """The whole body, or None if the client left. A slow sender holds no thread."""
    for name, value in scope["headers"]:
        if name == b"content-length" and int(value) > MAX_BODY_BYTES:
            raise too_large()
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message["body"]
                if len(body) > MAX_BODY_BYTES:
                    raise too_large()
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise Problem("request_timeout", f"Send the whole body within {BODY_SECONDS} s.") from None


def _refusal(problem: Problem) -> Answer:
    answer = Answer.of(errors.answer(problem))
    if problem.code == "request_timeout":
        answer.headers.append((b"connection", b"close"))
    return answer


async def _send_whole(send: Send, answer: Answer) -> None:
    headers = answer.headers
    if answer.status not in (204, 304) and not any(n == b"Content-Length" for n, _ in headers):
        headers.append((b"Content-Length", str(len(answer.body)).encode()))
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    await send({"type": "http.response.body", "body": answer.body})
