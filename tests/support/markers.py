"""Declares the markers, and gives each test those that follow from what it uses."""

import inspect
import os
from functools import cache

import pytest
from django.db import connection

from tests.support.processes import Deployment, Process
from tests.support.services import Service

MARKERS = {
    "browser": "drives Chromium, or uses the server that such tests share",
    "postgres": "needs real Postgres; also written by hand where the lack of row locks matters",
    "quick": "is run by `make quick`",
    "server": "starts a real server",
    "slow": "written by hand on a test that takes long, which `make quick` leaves out",
    "sqlite": "written by hand where SQLite behaves differently; `make test` runs it on both",
}
# `deployment` asks for its fixtures only as it runs, so they cannot be seen here.
BY_FIXTURE = {
    "deployment": "server",
    "postgres_server": "postgres",
    "browser": "browser",
    "site_deployment": "browser",
}
# Tests that use the database are too many for `make quick`. It runs these, which play whole games.
QUICK_WITH_DATABASE = ("tests/games/api/test_moves.py", "tests/games/api/test_tables.py")
NO_POSTGRES = "NOT TESTED: Postgres's server is missing or does not start"


@cache
def _starts_a_server(function):
    """Whether it names a class that runs one, as a module's own shared server does."""
    function = inspect.unwrap(function)
    named = [function.__globals__.get(name) for name in function.__code__.co_names]
    classes = filter(inspect.isclass, named)
    return any(issubclass(each, Deployment | Process | Service) for each in classes)


def _uses(item):
    definitions = item._fixtureinfo.name2fixturedefs
    functions = [item.function, *(each[-1].func for each in definitions.values())]
    uses = {BY_FIXTURE[name] for name in item.fixturenames if name in BY_FIXTURE}
    if any(map(_starts_a_server, functions)):
        uses.add("server")
    return uses


def _is_quick(item):
    marked = {marker.name for marker in item.iter_markers()}
    if marked & {"browser", "server", "slow"}:
        return False
    uses_database = "django_db" in marked or {"db", "transactional_db"} & {*item.fixturenames}
    return not uses_database or item.nodeid.startswith(QUICK_WITH_DATABASE)


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_itemcollected(item):
    for name in _uses(item):
        item.add_marker(name)
    if _is_quick(item):
        item.add_marker("quick")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    on_postgres = [item for item in items if item.get_closest_marker("postgres")]
    if os.environ.get("TEST_DATABASE") == "sqlite":
        items[:] = [item for item in items if item not in on_postgres]
        config.hook.pytest_deselected(items=on_postgres)
    elif connection.vendor != "postgresql":
        for item in on_postgres:
            item.add_marker(pytest.mark.skip(reason=NO_POSTGRES))
    items.sort(key=_place)


def _place(item):
    """Put real servers first, since their waiting is best done while there is other work.

    Slow tests come next, so that no worker is left alone with one at the end. Browser tests
    come last, because no other event loop can run in a thread once Playwright has started.
    """
    marked = {marker.name for marker in item.iter_markers()}
    return ("browser" in marked, "server" not in marked, "slow" not in marked)
