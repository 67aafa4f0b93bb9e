"""Reads settings from environment variables, naming the variable when a value is wrong."""

import os
import re
import secrets
import tempfile
from email.utils import formataddr, parseaddr
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from liarsdice_server.config import data_folder, redis_address
from liarsdice_server.network.interfaces import is_this_machine

PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class Rate(NamedTuple):
    """A burst of `burst` requests, refilled evenly over `seconds`."""

    burst: int
    seconds: int


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str


def text(name: str, default: str = "") -> str:
    """The value, less the spaces and quotes that env files tend to leave. Empty means unset."""
    value = os.environ.get(name, "").strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        value = value[1:-1]
    return value or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def number(name: str, default: int, *, least: int = 0) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value) or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def number_or_auto(name: str) -> int | None:
    return None if text(name, "auto").lower() == "auto" else number(name, 0)


def switch(name: str, *, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ("on", "true", "yes", "1")


def choice(name: str, *allowed: str) -> str:
    """One of the allowed words; the first is the default."""
    value = text(name, allowed[0]).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
    return value


def rate(name: str, default: str) -> Rate:
    value = text(name, default).lower()
    found = re.fullmatch(rf"([1-9][0-9]{{0,8}}) */ *({'|'.join(PERIODS)})", value)
    if not found:
        raise ImproperlyConfigured(
            f"{name} must look like 600/minute (second, minute, hour or day), not {value!r}."
        )
    return Rate(int(found[1]), PERIODS[found[2]])


def url(name: str, *schemes: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if value and not valid:
        # The value may hold a password, so it is not repeated.
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be a well-formed URL that starts with {starts}.")
    return value


def origin(name: str) -> str:
    """A scheme and a host, with perhaps a port, and no slash at the end."""
    value = url(name, "http", "https").rstrip("/")
    parts = urlsplit(value)
    path = parts.path.strip("/")
    faults = {
        "a user or password": "@" in parts.netloc,
        "a path: the server cannot run under one, so give it a host name of its own": path,
        "a query": "?" in value,
        "a fragment": "#" in value,
        "no valid host name": value and not re.fullmatch(r"[\w.:-]+", parts.hostname or ""),
    }
    for fault, found in faults.items():
        if found:
            raise ImproperlyConfigured(f"{name} must look like https://HOST, but has {fault}.")
    return value


def redis_url(name: str) -> str:
    if value := url(name, "redis", "rediss"):
        redis_address.parse(value)
    return value


def mail_server(name: str) -> MailServer:
    """Its host is empty if the variable is unset."""
    parts = urlsplit(url(name, *SMTP_PORTS))
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if parts.scheme and (not parts.hostname or parts.path.strip("/") or parts.query):
        raise ImproperlyConfigured(
            f"{name} must look like smtp+tls://USER:PASSWORD@HOST:PORT, with nothing after."
        )
    if not (user + password).isascii():
        raise ImproperlyConfigured(f"{name} must have a user and password in ASCII.")
    port = parts.port or SMTP_PORTS.get(parts.scheme, 25)
    # A password never crosses a network in the clear.
    exposed = parts.scheme == "smtp" and password and not is_this_machine(parts.hostname or "")
    return MailServer(
        "smtp+tls" if exposed else parts.scheme, parts.hostname or "", port, user, password
    )


def mailbox(name: str, default: str) -> str:
    value = text(name) or default
    label, address = parseaddr(value)
    if not (value.isprintable() and re.fullmatch(r"[!-~]+@[!-~]+", address)):
        raise ImproperlyConfigured(f"{name} must look like Dice <dice@example.com>, not {value!r}.")
    return formataddr((label, address))


def contact(name: str) -> str:
    """An email address or an https URL. Empty if the variable is unset."""
    value = text(name).removeprefix("mailto:")
    if value and not re.fullmatch(
        r"https://[\w.-]+[!-~]*|[\w.+'-]+@[\w-]+(\.[\w-]+)+", value, re.A
    ):
        raise ImproperlyConfigured(
            f"{name} must be an email address or an https:// URL, not {value!r}."
        )
    return value


def data_dir() -> Path:
    folder = Path(text("LIARSDICE_DATA_DIR") or data_folder.default())
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LIARSDICE_DATA_DIR cannot be used: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    """The configured key, or else one that is generated once and kept in the data folder."""
    if configured := text("LIARSDICE_SECRET_KEY"):
        return configured
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key cannot be kept in LIARSDICE_DATA_DIR: {error}"
        ) from error


def _write_once(path: Path, content: str) -> None:
    """Of processes that start together, one wins, and none sees a half-written file."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgres_database(address: str) -> dict[str, Any]:
    """As in libpq, the URL may list several hosts, and the one that takes writes is used."""
    try:
        each = [dj_database_url.parse(url, conn_max_age=None) for url in _for_each_host(address)]
    except ValueError:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(
            "DATABASE_URL must be a well-formed URL that starts with postgres:// or postgresql://."
        ) from None
    database: dict[str, Any] = {**each[0], "ENGINE": "liarsdice_server.db.postgres"}
    if len(each) > 1:
        database["HOST"] = ",".join(one["HOST"] for one in each)
        database["PORT"] = ",".join(str(one["PORT"] or 5432) for one in each)
    several = "," in database["HOST"] + str(database.get("OPTIONS", {}).get("host", ""))
    database["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "prepare_threshold": 1,
        **({"target_session_attrs": "read-write"} if several else {}),
        **database.get("OPTIONS", {}),
    }
    return database


def _for_each_host(address: str) -> list[str]:
    parts = re.fullmatch(r"(postgres(?:ql)?://(?:[^/?]*@)?)([^/?]*)(.*)", address, re.IGNORECASE)
    if not parts:
        raise ValueError
    urls = [parts[1] + host + parts[3] for host in parts[2].split(",")]
    if any(urlsplit(url).port == 0 for url in urls):
        raise ValueError
    return urls
