"""The ASGI entry point: reads requests and keeps waiting clients on the event loop, and hands
everything else to Django."""

import asyncio
import signal
import threading
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest

from languages.current import in_this_language, speaking
from languages.messages import because
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http import keep_alive, language, observing
from liarsdice_server.http.bridge import Answer, Bridge, environ_of
from liarsdice_server.http.hub import Hub, Waiter
from liarsdice_server.http.keep_alive import Send
from liarsdice_server.http.parsing import MAX_BODY_BYTES, too_large
from liarsdice_server.http.waiting import Download, Feed, Wait
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]

BODY_SECONDS = 5
# What the middleware added to an answer still holds for a refusal that replaces it.
KEPT_HEADERS = (b"vary", b"x-content-type-options", b"x-request-id", b"x-ignored-parameters")


class Gateway:
    _hub: Hub

    def __init__(
        self,
        *,
        background: Callable[[], AbstractContextManager[None]],
        while_waiting: Callable[[Wait], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self._background, self._while_waiting = background, while_waiting
        self._bridge = Bridge()
        # However many waiters wake at once, half the threads stay free for moves.
        self._rereads = asyncio.Semaphore(max(1, settings.THREADS // 2))
        self._download_turn = asyncio.Lock()
        self._streams: set[Send] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
        elif scope["type"] == "lifespan":
            await self._live(receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(self._running())
            except Exception:
                # No game has been read yet, so the log may have the whole message.
                failure = {"type": "lifespan.startup.failed", "message": traceback.format_exc()}
                return await send(failure)
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        hub = self._hub = Hub()
        wakeups.listeners.append(hub.wake_from_thread)
        wakeups.start_sending()
        last_loss = partial(self._bridge.run, wakeups.last_loss)
        patrol = hub.patrol(busy=self._rereads.locked, last_loss=last_loss)
        tasks = [asyncio.create_task(patrol), asyncio.create_task(keep_alive.run(self._streams))]
        if settings.REDIS_URL:
            tasks.append(asyncio.create_task(hub.relay.run()))
        _on_stop_signal(hub.close)
        try:
            with self._background():
                yield
        finally:
            wakeups.listeners.remove(hub.wake_from_thread)
            for task in tasks:
                task.cancel()

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer, began, seconds = None, time.perf_counter(), 0.0
        try:
            body = await _read_body(scope, receive)
            if body is None:
                return
            answer = await self._bridge.respond(scope, body)
            seconds = time.perf_counter() - began
            if (wait := answer.wait) and scope["method"] == "GET":
                with self._waiting(wait, receive) as waiter, speaking(wait.language):
                    if wait.download:
                        observing.count("GET", answer, seconds)
                        return await self._download(answer, wait.download, waiter, send)
                    if feed := wait.feed:
                        observing.count("GET", answer, seconds)
                        await _send_head(send, answer)
                        await _send_part(send, answer.body)
                        # The opening can be a whole log, too much to keep while the stream lasts.
                        answer = None
                        return await self._stream(feed, waiter, send)
                    answer = await self._poll(scope, answer, wait.seconds, waiter)
        except Problem as problem:
            answer = _refusal(problem, scope, in_place_of=answer)
            seconds = seconds or time.perf_counter() - began
            observing.note_refusal(scope, answer, seconds)
        observing.count(scope["method"], answer, seconds)
        await _send_whole(send, answer)

    @contextmanager
    def _waiting(self, wait: Wait, receive: Receive) -> Iterator[Waiter]:
        with self._hub.waiter(wait) as waiter, self._while_waiting(wait):
            # The body has been read, so the only message left is that the client has gone.
            departure = asyncio.ensure_future(receive())
            departure.add_done_callback(lambda _: waiter.release())
            try:
                yield waiter
            finally:
                departure.cancel()

    async def _poll(self, scope: Scope, answer: Answer, seconds: int, waiter: Waiter) -> Answer:
        clock = asyncio.get_running_loop().time
        until = clock() + seconds
        # Wake-ups that bring no news must not keep a poll past its time.
        while answer.wait and clock() < until:
            if not await waiter.woken(by=until) or waiter.released:
                break
            async with self._rereads:
                answer = await self._bridge.respond(scope, b"", recheck=True)
        return answer

    async def _stream(self, feed: Feed, waiter: Waiter, send: Send) -> None:
        self._streams.add(send)
        try:
            while not feed.finished and await waiter.woken() and not waiter.released:
                news = await self._read(feed, waiter)
                if feed.behind:
                    waiter.wake()
                if news:
                    await _send_part(send, news)
        except (Problem, *DATABASE_AWAY):
            # The client resumes from its last event, here or on a healthier server.
            pass
        finally:
            self._streams.remove(send)
        await send({"type": "http.response.body", "body": b""})

    async def _download(self, first: Answer, rest: Download, waiter: Waiter, send: Send) -> None:
        """Send a download. If it fails, its last chunk is not sent, so the client can tell."""
        await _send_head(send, first)
        await _send_part(send, first.body)
        with suppress(Problem, *DATABASE_AWAY):
            while not (rest.finished or waiter.released):
                # All downloads together work for at most half the time of one thread.
                async with self._download_turn:
                    began = time.perf_counter()
                    part = await self._bridge.run(in_this_language(rest.read))
                    await asyncio.sleep(time.perf_counter() - began)
                await _send_part(send, part)
        if rest.finished:
            await send({"type": "http.response.body", "body": b""})

    async def _read(self, feed: Feed, waiter: Waiter) -> bytes:
        news = waiter.take_news()
        if news and (passed_on := feed.pass_on(news)) is not None:
            return passed_on
        async with self._rereads:
            return await self._bridge.run(in_this_language(feed.read))


def _on_stop_signal(action: Callable[[], None]) -> None:
    """Act on a stop signal at once. The lifespan ends too late, after connections have closed."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        servers_own = signal.getsignal(number)

        def handler(number: int, frame: Any, servers_own: Any = servers_own) -> None:
            loop.call_soon_threadsafe(action)
            servers_own(number, frame)

        if callable(servers_own):
            signal.signal(number, handler)


async def _read_body(scope: Scope, receive: Receive) -> bytes | None:
    """Return the whole body, or None if the client left. A slow sender holds no thread."""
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
        raise Problem(
            "request_timeout",
            because(
                "body_too_slow", "Send the whole body within {seconds} s.", seconds=BODY_SECONDS
            ),
        ) from None


def _refusal(problem: Problem, scope: Scope, *, in_place_of: Answer | None) -> Answer:
    # The refusal passes through no middleware, but a page on another origin must still read it.
    request = WSGIRequest(environ_of(scope, b""))
    # Only a request that got as far as waiting knows its player's own language.
    wait = in_place_of.wait if in_place_of else None
    response = language.refusal(problem, wait.language if wait else language.asked_for(request))
    answer = Answer.of(CorsMiddleware(lambda _: response).add_response_headers(request, response))
    if in_place_of:
        answer.headers += [h for h in in_place_of.headers if h[0].lower().startswith(KEPT_HEADERS)]
    if problem.code == "request_timeout":
        answer.headers.append((b"connection", b"close"))
    return answer


async def _send_head(send: Send, answer: Answer) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})


async def _send_part(send: Send, part: bytes) -> None:
    await send({"type": "http.response.body", "body": part, "more_body": True})


async def _send_whole(send: Send, answer: Answer) -> None:
    headers = answer.headers
    if answer.status not in (204, 304) and not any(n == b"Content-Length" for n, _ in headers):
        headers.append((b"Content-Length", str(len(answer.body)).encode()))
    await _send_head(send, answer)
    await send({"type": "http.response.body", "body": answer.body})
