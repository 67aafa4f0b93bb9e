"""Requests to URLs that players choose: to public addresses only, and never for long."""

import queue
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

import httpx
from django.conf import settings

TOTAL_SECONDS = 10.0
# Left for an address that has others after it, so that a dead one does not use up all the time.
CONNECT_SECONDS = 3.0

# IPv4-mapped, NAT64 and site-local forms all lie outside this.
GLOBAL_UNICAST = ip_network("2000::/3")
# Tunnels to IPv4 and special ranges, on which Python's releases disagree.
SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20"))
)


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


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def checked_addresses(url: httpx.URL, seconds: float) -> list[str]:
    """Where the URL's host is, provided that every one of its addresses is allowed."""
    host = url.raw_host.decode("ascii")
    try:
        addresses = [str(ip_address(host))]
    except ValueError:
        addresses = _look_up(host, seconds)
    if not settings.WEBHOOKS_ALLOW_PRIVATE and not all(map(is_public, addresses)):
        raise NotPublic("The address is not public")
    return addresses


def post(url: str, body: bytes, headers: Mapping[str, str]) -> int:
    """The answer's status. Its body is never read."""
    give_up = time.monotonic() + TOTAL_SECONDS
    target = httpx.URL(url)
    *others, last = checked_addresses(target, TOTAL_SECONDS)
    try:
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return _post_to(address, target, body, headers, give_up, CONNECT_SECONDS)
        return _post_to(last, target, body, headers, give_up, TOTAL_SECONDS)
    except (httpx.TransportError, OSError) as error:
        if isinstance(error, httpx.TimeoutException) or time.monotonic() >= give_up:
            raise Unreachable("No answer in time") from None
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise Unreachable("The TLS certificate is not valid") from None
        if isinstance(error, httpx.ConnectError):
            raise Unreachable("Could not connect") from None
        raise Unreachable("No HTTP answer") from None


def _look_up(host: str, seconds: float) -> list[str]:
    """The system's resolver takes no timeout, so it runs on a thread that can be left behind."""
    answers: queue.SimpleQueue[list[str]] = queue.SimpleQueue()

    def ask() -> None:
        try:
            answers.put(resolve(host))
        except (OSError, UnicodeError):
            answers.put([])

    threading.Thread(target=ask, daemon=True).start()
    with suppress(queue.Empty):
        if addresses := answers.get(timeout=seconds):
            return list(dict.fromkeys(addresses))
    raise Unreachable("The host name was not found")


def _post_to(
    address: str,
    target: httpx.URL,
    body: bytes,
    headers: Mapping[str, str],
    give_up: float,
    connect_seconds: float,
) -> int:
    left = give_up - time.monotonic()
    if left <= 0:
        raise httpx.ConnectTimeout("Out of time")
    # A bare transport knows nothing of redirects, proxies or cookies.
    with httpx.HTTPTransport(verify=_trust()) as transport, ExitStack() as watches:

        def trace(step: str, details: Mapping[str, Any]) -> None:
            if step == "connection.connect_tcp.complete":
                link = details["return_value"].get_extra_info("socket")
                watches.enter_context(_cut_off(link, give_up))

        request = httpx.Request(
            "POST",
            target.copy_with(host=address),
            content=body,
            headers={**headers, "Host": target.netloc.decode("ascii")},
            extensions={
                "sni_hostname": target.raw_host.decode("ascii").rstrip("."),
                "timeout": httpx.Timeout(left, connect=min(left, connect_seconds)).as_dict(),
                "trace": trace,
            },
        )
        response = transport.handle_request(request)
        response.close()
        return response.status_code


@contextmanager
def _cut_off(link: socket.socket, moment: float) -> Iterator[None]:
    """httpx times each read alone, which would let a dripping receiver hold on for ever."""
    # A copy, because starting TLS empties the original.
    with link.dup() as handle:

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(moment - time.monotonic(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()
