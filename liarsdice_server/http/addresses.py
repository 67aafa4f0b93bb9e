"""Who is asking, and how links back to this server are written."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """The address to count rates against. X-Forwarded-For counts only behind declared proxies."""
    address = request.META.get("REMOTE_ADDR", "")
    if settings.PROXIES and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
        address = forwarded.split(",")[-settings.PROXIES :][0].strip()
    return _subscriber(address[:64])


@lru_cache(maxsize=1024)
def _subscriber(text: str) -> str:
    """One subscriber usually holds a whole IPv6 /64."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def base_url(request: HttpRequest) -> str:
    """For links in an answer to this same request; never for links that others will follow."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
