"""Where requests to URLs that players choose may go, and the event loop on which they all wait."""

import asyncio
import socket
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING, Any, TypeVar

import uvloop
from django.conf import settings

from languages.messages import Message, because

# A process that only plays moves never loads these.
if TYPE_CHECKING:
    import aiodns
    import httpx

T = TypeVar("T")

# IPv4-mapped, NAT64 and site-local forms all lie outside this.
GLOBAL_UNICAST = ip_network("2000::/3")
# Tunnels to IPv4 and special ranges, on which Python's releases disagree.
SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"))
)

NOT_PUBLIC = because("receiver_not_public", "The address is not public")
NO_SUCH_HOST = because("host_not_found", "The host name was not found")
TOO_SLOW = because("no_answer_in_time", "No answer in time")
BAD_CERTIFICATE = because("certificate_not_valid", "The TLS certificate is not valid")
NO_CONNECTION = because("could_not_connect", "Could not connect")
NOT_HTTP = because("no_http_answer", "No HTTP answer")
CAUSES = (NOT_PUBLIC, NO_SUCH_HOST, TOO_SLOW, BAD_CERTIFICATE, NO_CONNECTION, NOT_HTTP)

_starting = threading.Lock()


class Unreachable(Exception):
    """Has one of CAUSES, so that none of the receiver's own text reaches the player."""

    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.reason = str(cause.reason)


class NotPublic(Unreachable):
    pass


def parse_url(text: str) -> "httpx.URL":
    """Read a URL as it will be sent, or raise ValueError."""
    import httpx

    try:
        return httpx.URL(text)
    except httpx.InvalidURL as error:
        raise ValueError("This is no URL.") from error


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address) and address not in GLOBAL_UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in SPECIAL)
    return address.is_global and not special


def start(work: Coroutine[Any, Any, T]) -> Future[T]:
    """Start a coroutine from any thread. The process does not wait for it when it exits."""
    with _starting:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(work, loop)


async def resolve(host: str) -> list[str]:
    """Look a name up in the hosts file and DNS, without the thread that the system would need."""
    from aiodns.error import DNSError

    try:
        found = await _resolver().getaddrinfo(host, type=socket.SOCK_STREAM)
    except (DNSError, UnicodeError):
        return []
    return [node.addr[0].decode("ascii") for node in found.nodes]


async def checked_addresses(url: "httpx.URL", seconds: float) -> list[str]:
    """Return the addresses of the URL's host, or raise NotPublic if any is not allowed."""
    addresses = await _look_up(url.raw_host.decode("ascii"), seconds)
    if not settings.WEBHOOKS_ALLOW_PRIVATE and not all(map(is_public, addresses)):
        raise NotPublic(NOT_PUBLIC)
    return addresses


async def _look_up(host: str, seconds: float) -> list[str]:
    with suppress(ValueError):
        return [str(ip_address(host))]
    # The old ways to write an address, such as 127.1.
    with suppress(OSError, ValueError):
        return [socket.inet_ntoa(socket.inet_aton(host))]
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            if addresses := await resolve(host):
                return list(dict.fromkeys(addresses))
    raise Unreachable(NO_SUCH_HOST)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = uvloop.new_event_loop()
    threading.Thread(target=loop.run_forever, name="outgoing", daemon=True).start()
    return loop


@cache
def _resolver() -> "aiodns.DNSResolver":
    import aiodns

    return aiodns.DNSResolver()
