"""The fixtures that run real servers, and the rule that CI skips nothing."""

import gc
import os
import secrets
import signal
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from liarsdice_server.network import outgoing
from tests.support.processes import Deployment
from tests.support.programs import running
from tests.support.services import Redis

DEPLOYMENTS = pytest.StashKey[list]()

# A shell's background job ignores Ctrl-C, and so would each program that a test sends it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector from going through all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def _fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI must run every test. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = _fail_a_skip_in_ci((yield))
    if report.failed and report.when == "call":
        for deployment in item.stash.get(DEPLOYMENTS, []):
            report.sections.append(("Captured process logs", deployment.logs))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


def _with_logs_on_failure(request, deployment):
    request.node.stash.setdefault(DEPLOYMENTS, []).append(deployment)
    with deployment:
        yield deployment


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Addresses by host name, for webhooks sent by the test process. No other name resolves."""
    names = {}

    async def resolve(host):
        return names.get(host, [])

    monkeypatch.setattr(outgoing, "resolve", resolve)
    return names


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """In the test process, a test gets the same dice, bots' choices and puzzles on every run."""
    seeds, choices = Random(request.node.nodeid), Random(request.node.name)
    source = SimpleNamespace(
        token_hex=lambda size: seeds.randbytes(size).hex(), token_bytes=secrets.token_bytes
    )
    monkeypatch.setattr("games.services.tables.secrets", source)
    for module in ("games.services.bots", "coach.services.supply"):
        monkeypatch.setattr(f"{module}.SystemRandom", lambda: choices)


@pytest.fixture(autouse=True)
def time_to_finish(monkeypatch):
    """In the test process, a sweep or a search does all its work, however slow the machine."""
    for limit in (
        "games.services.deadlines.SWEEP_SECONDS",
        "tournaments.services.sweep.SWEEP_SECONDS",
        "clubs.services.season_sweep.SWEEP_SECONDS",
        "coach.services.supply.SEARCH_SECONDS",
    ):
        monkeypatch.setattr(limit, 120)


@pytest.fixture
def embedded(request, tmp_path):
    """A deployment on SQLite, with nothing started."""
    yield from _with_logs_on_failure(request, Deployment(tmp_path / "embedded"))


@pytest.fixture
def redis_server():
    with running(Redis()) as server:
        yield server


@pytest.fixture
def full(request, tmp_path, postgres_server, migrated_database, redis_server):
    """A deployment on a migrated Postgres database and an empty Redis, with nothing started."""
    database_url = postgres_server.start().create_database(like=migrated_database)
    deployment = Deployment(tmp_path / "full", database_url, redis_server.url)
    deployment.postgres = postgres_server
    deployment.redis = redis_server
    yield from _with_logs_on_failure(request, deployment)


@pytest.fixture(params=["embedded", pytest.param("full", marks=pytest.mark.postgres)])
def deployment(request):
    return request.getfixturevalue(request.param)


pytest_plugins = [
    "tests.support.chromium",
    "tests.support.clients",
    "tests.support.databases",
    "tests.support.markers",
    "tests.support.patience",
    "tests.support.push",
    "tests.support.site",
]
