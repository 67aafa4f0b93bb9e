"""Where requests to URLs that players choose may go, and the event loop on which they all wait."""

import asyncio
import socket
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, TypeVar

import aiodns
import httpx
import uvloop
from django.conf import settings

T = TypeVar("T")

# IPv4-mapped, NAT64 and site-local forms all lie outside this.
GLOBAL_UNICAST = ip_network("2000::/3")
# Tunnels to IPv4 and special ranges, on which Python's releases disagree.
SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"))
)

_starting = threading.Lock()


class Unreachable(Exception):
    """Its text is ours alone, and fit to show to the player."""


class NotPublic(Unreachable):
    pass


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
    try:
        found = await _resolver().getaddrinfo(host, type=socket.SOCK_STREAM)
    except (aiodns.error.DNSError, UnicodeError):
        return []
    return [node.addr[0].decode("ascii") for node in found.nodes]


async def checked_addresses(url: httpx.URL, seconds: float) -> list[str]:
    """Return the addresses of the URL's host, or raise NotPublic if any is not allowed."""
    addresses = await _look_up(url.raw_host.decode("ascii"), seconds)
    if not settings.WEBHOOKS_ALLOW_PRIVATE and not all(map(is_public, addresses)):
        raise NotPublic("The address is not public")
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
    raise Unreachable("The host name was not found")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = uvloop.new_event_loop()
    threading.Thread(target=loop.run_forever, name="outgoing", daemon=True).start()
    return loop


@cache
def _resolver() -> aiodns.DNSResolver:
    return aiodns.DNSResolver()
