"""Requests to one server: repeated where that is safe, with pages and streams followed."""

import math
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypedDict

import httpx
from httpx_sse import EventSource, ServerSentEvent
from pydantic import RootModel

from liarsdice_client import wire
from liarsdice_client._async.runtime import Items, Lock, Returned, aclosing, settled, sleep
from liarsdice_client.addresses import is_loopback, server_address
from liarsdice_client.errors import Refused, Unreachable
from liarsdice_client.models.base import Page
from liarsdice_client.retries import FIRST_PAUSE, NEVER_SENT, Retries
from liarsdice_client.wire import Fields, M

FOR_EVER = math.inf
POLL_SECONDS = 30
# A quiet stream gets a comment every 15 seconds, so this much silence means that it is dead.
STREAM_SILENCE = 45

# Given a token that was refused, it returns a new one, or None if there is none to be had.
RenewToken = Callable[[str], Returned[str | None]]


class Settings(TypedDict, total=False):
    """Seconds to keep trying a request (60) and to wait for an answer (15); an httpx transport;
    and the language of the server's sentences, such as `es`.
    """

    language: str | None
    patience: float
    timeout: float
    transport: httpx.AsyncBaseTransport


def language_tag(language: str | None) -> str | None:
    if language and not re.fullmatch(r"[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*", language):
        raise ValueError(f"{language!r} is not a language code like es or zh-Hans.")
    return language.replace("_", "-") if language else None


class Line:
    """The pool of connections, which all of an app's players share."""

    def __init__(self, url: str, settings: Settings) -> None:
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"There is no setting called {min(unknown)}.")
        self.server = server_address(url)
        self.patience = settings.get("patience", 60)
        self.timeout = settings.get("timeout", 15)
        self.language = language_tag(settings.get("language"))
        self.has_answered = False
        self.http = httpx.AsyncClient(
            base_url=self.server,
            transport=settings.get("transport"),
            # Each wait holds a connection, and must not keep a move from getting one.
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20),
            # A proxy named in the environment cannot reach this machine's own loopback.
            trust_env=not is_loopback(self.server),
        )


def _query_of(link: str) -> dict[str, Any]:
    """Return a `next` link's query. The rest is ignored, so the token goes to no other host."""
    return {**httpx.URL(link).params, "wait": None}


class Connection:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.token: str | None = None
        self.language = line.language
        self.renew_token: RenewToken | None = None
        self._renewing = Lock()

    async def close(self) -> None:
        await self.line.http.aclose()

    async def credentials(self, patience: float) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def renew(self, refused: httpx.Request) -> bool:
        """Say whether `credentials` can now give better ones than this request had."""
        # Of many requests that fail together, only the first renews the token.
        async with self._renewing:
            if not (self.token and self.renew_token):
                return False
            if refused.headers.get("Authorization") != f"Bearer {self.token}":
                return True
            try:
                token = await settled(self.renew_token(self.token))
            except Refused as refusal:
                if refusal.code != "invalid_grant":
                    raise
                return False
            self.token = token or self.token
            return bool(token)

    async def ask(self, shape: type[M], method: str, path: str, **options: Any) -> M:
        response = await self.send(method, path, **options)
        return wire.read(shape, response.content, self.line.server)

    async def get(self, shape: type[M], path: str, **query: Any) -> M:
        return await self.ask(shape, "GET", path, query=query)

    async def act(self, shape: type[M], path: str, **body: Any) -> M:
        """Send a POST that takes effect once, however often it has to be repeated."""
        return await self.ask(shape, "POST", path, body=wire.given(**body), keyed=True)

    async def each(self, row: type[M], path: str, **query: Any) -> Items[M]:
        shape: type[Page[M]] = Page[row]  # type: ignore[valid-type]
        while True:
            page = await self.get(shape, path, **query)
            for result in page.results:
                yield result
            if not page.next:
                return
            query = _query_of(page.next)

    async def pages(self, path: str) -> Items[dict[str, Any]]:
        query: dict[str, Any] = {}
        while True:
            page = (await self.get(RootModel[dict[str, Any]], path, **query)).root
            yield page
            if not page.get("next"):
                return
            query = _query_of(page["next"])

    async def stream(self, path: str, **query: Any) -> Items[ServerSentEvent]:
        """Yield a stream's events, and reconnect until the server says that no more will come."""
        headers = {"Accept": "text/event-stream"}
        while True:
            response = await self.send(
                "GET", path, query=query, headers=headers, stream=True, patience=FOR_EVER
            )
            async with aclosing(response):
                if response.status_code == 204:
                    return
                if "text/event-stream" not in response.headers.get("Content-Type", ""):
                    raise Unreachable(f"{self.line.server} did not answer with a stream.")
                with suppress(httpx.RequestError):
                    async for event in EventSource(response).aiter_sse():
                        if event.id:
                            headers["Last-Event-ID"] = event.id
                        if event.data:
                            yield event
            await sleep(FIRST_PAUSE)

    async def send(
        self,
        method: str,
        path: str,
        *,
        body: Fields | None = None,
        form: Fields | None = None,
        query: Fields | None = None,
        headers: Fields | None = None,
        keyed: bool = False,
        repeatable: bool | None = None,
        stream: bool = False,
        patience: float | None = None,
    ) -> httpx.Response:
        """Return a successful answer, or raise. The caller must close one that is a `stream`."""
        line, query, headers = self.line, wire.given(**query or {}), dict(headers or {})
        if self.language:
            headers["Accept-Language"] = self.language
        if keyed:
            headers["Idempotency-Key"] = secrets.token_urlsafe()
        if repeatable is None:
            repeatable = keyed or method != "POST"
        patience = line.patience if patience is None else patience
        retries, renewed = Retries(patience, repeatable=repeatable), False
        silence = line.timeout + query.get("wait", STREAM_SILENCE if stream else 0)
        while True:
            request = line.http.build_request(
                method,
                path,
                params=wire.plain(query),
                data=form,
                json=None if body is None else wire.plain(body),
                headers=headers | await self.credentials(patience),
                timeout=httpx.Timeout(line.timeout, read=silence),
            )
            try:
                response = await line.http.send(request, stream=stream)
                if not response.is_success:
                    await response.aread()
            except httpx.RequestError as error:
                # A server that was never there is most likely a wrong address.
                wrong_address = isinstance(error, NEVER_SENT) and not line.has_answered
                if wrong_address or (pause := retries.after_silence(error)) is None:
                    why = str(error) or type(error).__name__
                    message = f"Cannot reach {line.server} ({why}). Is the server running?"
                    raise Unreachable(message) from None
            else:
                line.has_answered = True
                if response.is_success:
                    return response
                if response.status_code == 401 and not renewed and await self.renew(request):
                    renewed = True
                    continue
                if (method, response.status_code) == ("DELETE", 404) and retries.maybe_done:
                    return response
                if (pause := retries.after_refusal(response)) is None:
                    raise wire.error_in(response, line.server)
            renewed = False
            await sleep(pause)


class Routes:
    """The base of each group of methods. A client or an app is made of several groups."""

    _api: Connection

    async def close(self) -> None:
        await self._api.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.close()
