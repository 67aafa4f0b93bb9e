"""The servers that a benchmark runs against: its own, on loopback, with fsync on."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
import psycopg

from tests.support.processes import Deployment, Process
from tests.support.services import Postgres, Redis

ROOT = Path(__file__).parents[1]
# Every request is still counted against its rates; they are only set too high to refuse it.
RAISED_LIMITS = {"LIARSDICE_RATE_LIMITS": "on"} | {
    f"LIARSDICE_RATE_{name}": "1000000/minute"
    for name in ("PLAYER", "ADDRESS", "REGISTRATION", "NEW_TOURNAMENT", "NEW_CLUB", "CLUB_JOINING")
}


@contextmanager
def full_set_up(postgres: Postgres, **env: str) -> Iterator[Deployment]:
    """An empty database and a Redis of its own, with no process started yet."""
    with Redis() as redis, tempfile.TemporaryDirectory() as data_dir:
        database_url = postgres.create_database()
        with Deployment(data_dir, database_url, redis.url, RAISED_LIMITS | env) as deployment:
            deployment.postgres, deployment.redis = postgres, redis
            yield deployment


def sql(deployment: Deployment, statement: str, *params: Any) -> list[Any]:
    with psycopg.connect(deployment.database_url, autocommit=True) as connection:
        cursor = connection.execute(statement, params or None)
        return cursor.fetchall() if cursor.description else []


def inside(deployment: Deployment, *arguments: str) -> str:
    """Run benchmarks.inside with the deployment's settings, and give what it prints."""
    command = [sys.executable, "-m", "benchmarks.inside", *arguments]
    return subprocess.check_output(command, env=deployment.env, cwd=ROOT, text=True)


def megabytes(server: Process) -> float:
    """Resident memory of the largest process of a server."""
    parent = psutil.Process(server.pid)
    return max(each.memory_info().rss for each in (parent, *parent.children())) / 1e6


def report(name: str, figure: str, met: bool | None = None) -> None:
    verdict = "" if met is None else "  [met]" if met else "  [NOT MET]"
    print(f"{name:<58} {figure}{verdict}", flush=True)
