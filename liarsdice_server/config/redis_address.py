"""Reads REDIS_URL once, so that it means the same to our own clients and to Celery."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from ssl import CERT_NONE, CERT_REQUIRED
from typing import Any
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
TLS = (
    *FILES,
    *("ssl_cert_reqs", "ssl_check_hostname", "ssl_ca_data", "ssl_ciphers", "ssl_password"),
)
TUNING = (
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive"),
    *("health_check_interval", "retry_on_timeout", "client_name"),
)
# To a TLS client, `optional` is `required`: a server always has a certificate.
CERT_REQS = {
    **dict.fromkeys(("required", "optional", "2", "1"), CERT_REQUIRED),
    **dict.fromkeys(("none", "0"), CERT_NONE),
}


@dataclass(frozen=True)
class Address:
    # With no query, and with the user and password encoded as every parser expects.
    url: str
    db: int
    # Keyword arguments of redis-py. `tls` is empty for `redis://`.
    tls: dict[str, Any]
    tuning: dict[str, Any]


@cache
def parse(url: str) -> Address:
    try:
        given: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise _refusal("has a query parameter with a value of the wrong kind") from None
    scheme, path = urlsplit(url).scheme, urlsplit(url).path.strip("/")
    given.pop("connection_class", None)
    db = given.pop("db", None if path else 0)
    if db is None or db < 0:
        raise _refusal("must name its database by number, as in redis://HOST:6379/0")
    host, port = given.pop("host", "localhost"), given.pop("port", 6379)
    user, password = (quote(given.pop(name, ""), safe="") for name in ("username", "password"))
    if unknown := sorted(given.keys() - {*TLS, *TUNING}):
        raise _refusal(f"has the unknown query parameter {unknown[0]!r}")
    tls = {name: given.pop(name) for name in TLS if name in given}
    if tls and scheme != "rediss":
        raise _refusal(f"has {min(tls)}, so it must start with rediss://")
    sign_in = f"{user}:{password}@" if user or password else ""
    plain = f"{scheme}://{sign_in}{f'[{host}]' if ':' in host else host}:{port}/{db}"
    return Address(plain, db, _verified(tls) if scheme == "rediss" else {}, given)


def _verified(tls: dict[str, Any]) -> dict[str, Any]:
    spelling = tls.get("ssl_cert_reqs", "required").lower()
    demand = CERT_REQS.get(spelling.removeprefix("ssl.").removeprefix("cert_"))
    if demand is None:
        raise _refusal("must have ssl_cert_reqs=required or ssl_cert_reqs=none")
    for name in FILES:
        if name in tls and not Path(tls[name]).exists():
            raise _refusal(f"has {name}={tls[name]}, which does not exist")
    by_name = demand == CERT_REQUIRED and tls.get("ssl_check_hostname", True)
    return tls | {"ssl_cert_reqs": demand, "ssl_check_hostname": by_name}


def _refusal(fault: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"REDIS_URL {fault}.")
