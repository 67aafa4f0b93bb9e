"""Declares the markers, and gives each test those that follow from what it uses."""

import inspect
import os
from functools import cache

import pytest
from django.db import connection

from tests.support.processes import Deployment, Process
from tests.support.services import Service

MARKERS = {
    "browser": "drives Chromium",
    "postgres": "needs real Postgres; also written by hand where the lack of row locks matters",
    "server": "starts a real server",
    "slow": "written by hand on a test that takes long, which `make quick` leaves out",
    "sqlite": "written by hand where SQLite behaves differently; `make test` runs it on both",
}
# `deployment` asks for its fixtures only as it runs, so they cannot be seen here.
BY_FIXTURE = {
    "deployment": "server",
    "postgres_server": "postgres",
    "browser": "browser",
}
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


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_itemcollected(item):
    for name in _uses(item):
        item.add_marker(name)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    on_postgres = [item for item in items if item.get_closest_marker("postgres")]
    if os.environ.get("TEST_DATABASE") == "sqlite":
        items[:] = [item for item in items if item not in on_postgres]
        config.hook.pytest_deselected(items=on_postgres)
    elif connection.vendor != "postgresql":
        for item in on_postgres:
            item.add_marker(pytest.mark.skip(reason=NO_POSTGRES))
    # Real servers spend much of their time waiting, which is best done while there is other work.
    # Slow tests come next, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in ("server", "slow")])
