"""Posts to a checked address, and never for long. It runs on the event loop of `outgoing`."""

import asyncio
import atexit
import ssl
from collections.abc import Mapping
from concurrent.futures import wait
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, NamedTuple

import aiohttp
import httpx
import yarl
from aiohttp.client_proto import ResponseHandler
from django.utils.http import parse_http_date_safe

from liarsdice_server import timekeeping
from liarsdice_server.network import outgoing
from liarsdice_server.network.outgoing import Unreachable, checked_addresses
from notices.attempts import RETRIED_FOR

TOTAL_SECONDS = 10.0
# Left for an address that has others after it, so that a dead one does not use up all the time.
CONNECT_SECONDS = 3.0
# Shorter than servers keep an idle connection, so that none is closed just as it is used again.
KEEP_SECONDS = 1.0
MOST_ANSWER_BYTES = 100 * 1024
NOT_CONNECTED = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


class Answer(NamedTuple):
    status: int
    # When a refusal's `Retry-After` allows the next request.
    retry_at: datetime | None

    @property
    def accepted(self) -> bool:
        return 200 <= self.status < 300


async def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """Post to a checked address, and return without waiting for the answer's body."""
    give_up = asyncio.get_running_loop().time() + TOTAL_SECONDS
    target = httpx.URL(url)
    *others, last = await checked_addresses(target, TOTAL_SECONDS)
    try:
        async with asyncio.timeout_at(give_up):
            for address in others:
                with suppress(*NOT_CONNECTED):
                    return await _post_to(address, target, body, headers, CONNECT_SECONDS)
            return await _post_to(last, target, body, headers, None)
    except TimeoutError:
        raise Unreachable(outgoing.TOO_SLOW) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Unreachable(outgoing.BAD_CERTIFICATE) from None
    except aiohttp.ClientConnectorError:
        raise Unreachable(outgoing.NO_CONNECTION) from None
    except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError):
        raise Unreachable(outgoing.NOT_HTTP) from None


async def _post_to(
    address: str,
    target: httpx.URL,
    body: bytes,
    headers: Mapping[str, str],
    connect_seconds: float | None,
) -> Answer:
    host = f"[{address}]" if ":" in address else address
    port = "" if target.port is None else f":{target.port}"
    pinned = f"{target.scheme}://{host}{port}{target.raw_path.decode('ascii')}"
    name = target.raw_host.decode("ascii").rstrip(".")
    async with _session().post(
        yarl.URL(pinned, encoded=True),
        data=body,
        headers={**headers, "Host": target.netloc.decode("ascii")},
        allow_redirects=False,
        ssl=_trust(),
        server_hostname=name if target.scheme == "https" else None,
        timeout=aiohttp.ClientTimeout(sock_connect=connect_seconds),
    ) as response:
        asked = response.headers.get("Retry-After", "") if response.status >= 300 else ""
        return Answer(response.status, _retry_at(asked.strip()))


def _retry_at(retry_after: str) -> datetime | None:
    """Read Retry-After as seconds or a date (RFC 9110, 10.2.3), and ignore anything else."""
    now = timekeeping.now()
    if retry_after.isascii() and retry_after.isdigit():
        seconds = float(retry_after)
    elif date := parse_http_date_safe(retry_after):
        seconds = date - now.timestamp()
    else:
        return None
    return now + timedelta(seconds=min(max(seconds, 0), RETRIED_FOR.total_seconds()))


class _Bounded(ResponseHandler):
    """aiohttp would read interim answers without end, and wait for the other side to close TLS."""

    _room = MOST_ANSWER_BYTES

    def set_response_params(self, **params: Any) -> None:
        self._room = MOST_ANSWER_BYTES
        super().set_response_params(**params)

    def data_received(self, data: bytes) -> None:
        allowed, self._room = data[: max(0, self._room)], self._room - len(data)
        super().data_received(allowed)
        if self._room < 0 and self.transport:
            self.force_close()
            self.transport.abort()

    def close(self) -> None:
        self.abort()


@cache
def _session() -> aiohttp.ClientSession:
    """Return the shared session. It uses no proxy, and is given addresses, never host names."""
    loop = asyncio.get_running_loop()
    connector = aiohttp.TCPConnector(
        limit=0, keepalive_timeout=KEEP_SECONDS, resolver=aiohttp.ThreadedResolver()
    )
    handler: type[ResponseHandler] = _Bounded
    # A private name. The test of an answer without end fails if it stops working.
    connector._factory = partial(handler, loop=loop)
    session = aiohttp.ClientSession(
        connector=connector,
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
        skip_auto_headers=("Accept", "Accept-Encoding", "User-Agent"),
        max_field_size=MOST_ANSWER_BYTES,
    )
    atexit.register(lambda: wait([asyncio.run_coroutine_threadsafe(session.close(), loop)], 1))
    return session


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()
