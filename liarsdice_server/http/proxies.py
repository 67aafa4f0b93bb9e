"""Finds the client behind the proxies that the server trusts, and names a proxy that it doesn't."""

import logging
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from liarsdice_server.http.addresses import parse_address
from liarsdice_server.http.middleware import Respond

# The key in `request.META` of a sentence for the operator, if an undeclared proxy was seen.
UNDECLARED = "liarsdice.undeclared_proxy"
# Some proxies send only these, which show that there is one but are not believed.
OTHER_SIGNS = ("HTTP_FORWARDED", "HTTP_X_REAL_IP")

log = logging.getLogger("liarsdice.proxies")


def find_client(respond: Respond) -> Respond:
    """Put the client's address in REMOTE_ADDR, and drop a stranger's X-Forwarded-Proto."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        forwarded = meta.get("HTTP_X_FORWARDED_FOR")
        # The nearest comes first: our own peer, then whoever each proxy says that it heard from.
        hops = [meta.get("REMOTE_ADDR", ""), *(forwarded.split(",")[::-1] if forwarded else ())]
        trusted = _count_local(hops) if settings.PROXIES is None else settings.PROXIES
        client = min(trusted, len(hops) - 1)
        meta["REMOTE_ADDR"] = str(parse_address(hops[client]) or "unknown")
        if not trusted:
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
        more = client < len(hops) - 1 if forwarded else any(name in meta for name in OTHER_SIGNS)
        if more and settings.PROXIES != 0:
            meta[UNDECLARED] = _report(meta["REMOTE_ADDR"], client + 1)
        return respond(request)

    return middleware


def _count_local(hops: list[str]) -> int:
    """Return how many of the nearest hops are on this machine."""
    for count, hop in enumerate(hops):
        address = parse_address(hop)
        if address is None or not address.is_loopback:
            return count
    return len(hops)


@lru_cache(maxsize=256)
def _report(address: str, proxies: int) -> str:
    """Log the advice, only once for each address, and return it."""
    advice = (
        f"Requests come through a proxy at {address}, so its visitors share one rate limit. If it"
        f" is yours, have it send X-Forwarded-For, and set LIARSDICE_PROXIES={proxies}."
    )
    log.warning(advice)
    return advice
