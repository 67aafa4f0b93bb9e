"""Markers, and the fixtures that run real servers and a real browser."""

import os
import shutil

import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

from tests.support.processes import Deployment
from tests.support.services import Postgres, Redis

NO_POSTGRES = "NOT TESTED: Postgres is not installed (no initdb on PATH or in /usr/lib/postgresql)"
DEPLOYMENTS = pytest.StashKey[list]()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    marked = [item for item in items if item.get_closest_marker("postgres")]
    if os.environ.get("TEST_DATABASE") == "sqlite":
        items[:] = [item for item in items if item not in marked]
        config.hook.pytest_deselected(items=marked)
    elif not Postgres.available():
        for item in marked:
            item.add_marker(pytest.mark.skip(reason=NO_POSTGRES))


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


@pytest.fixture
def embedded(request, tmp_path):
    """A deployment on SQLite, with nothing started."""
    yield from _with_logs_on_failure(request, Deployment(tmp_path / "embedded"))


@pytest.fixture(scope="session")
def postgres_server():
    """Apart from the server behind Django's test database, so that a test may stop it."""
    if not Postgres.available():
        pytest.skip(NO_POSTGRES)
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_database(postgres_server, tmp_path_factory):
    url = postgres_server.start().create_database()
    with Deployment(tmp_path_factory.mktemp("migrating"), url) as deployment:
        deployment.run("migrate")
    return url


@pytest.fixture
def redis_server():
    if not Redis.available():
        pytest.skip("NOT TESTED: redis-server is not on PATH")
    with Redis() as server:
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


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, through Playwright's synchronous API."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("NOT TESTED: chromium is not on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright leaves an event loop running in this thread, which Django takes for async
        # code: it would refuse queries, and it opens connections that only this loop can close.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()
        connections.close_all()


pytest_plugins = ["tests.support.clients"]
