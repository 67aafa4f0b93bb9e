"""Who is asking, and how links back to this server are written."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Return the address to count rates against. One subscriber usually holds a whole IPv6 /64."""
    return _subscriber(request.META.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=4096)
def _subscriber(text: str) -> str:
    address = parse_address(text)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address or "unknown")


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Read an address as proxies write it, perhaps with a port."""
    return _parse(text.strip()[:64])


@lru_cache(maxsize=4096)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        # What follows a % is free text, which must not reach a log.
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def base_url(request: HttpRequest) -> str:
    """Return the start of a link in this request's answer. Never use it in a link for others."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
