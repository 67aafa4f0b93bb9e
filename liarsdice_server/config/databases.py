"""Builds Django's settings for the SQLite file or for a Postgres URL."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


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


def postgres_database(address: str, variable: str = "DATABASE_URL") -> dict[str, Any]:
    """As in libpq, the URL may list several hosts, and the one that takes writes is used."""
    try:
        each = [dj_database_url.parse(url, conn_max_age=None) for url in _for_each_host(address)]
    except ValueError:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(
            f"{variable} must be a well-formed URL that starts with postgres:// or postgresql://."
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
