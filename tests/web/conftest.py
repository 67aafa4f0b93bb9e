"""One server for all the tests of the browser table, and tabs that must leave a clean console."""

import sqlite3
from contextlib import closing

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from tests.support.processes import CHEAP_PASSWORDS, SQLITE_FILE, Deployment
from tests.support.services import free_port
from tests.support.tabs import Tab


@pytest.fixture(scope="package")
def site_data(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="package")
def smtp_url():
    server = Controller(Sink(), hostname="127.0.0.1", port=free_port())
    server.start()
    yield f"smtp://127.0.0.1:{server.port}"
    server.stop()


@pytest.fixture(scope="package")
def site(site_data, smtp_url):
    with Deployment(site_data, env={"LIARSDICE_SMTP_URL": smtp_url}) as deployment:
        deployment.prelude = CHEAP_PASSWORDS
        yield deployment.start().url


@pytest.fixture
def site_sql(site, site_data):
    """Changes the site's database, for states that would take days of play to reach."""

    def run(statement, *values):
        with closing(sqlite3.connect(site_data / SQLITE_FILE, timeout=30)) as database, database:
            assert database.execute(statement, values).rowcount

    return run


@pytest.fixture
def open_tab(browser, site):
    tabs = []

    def open_tab(path, player=None, url=site, **options):
        tabs.append(Tab(browser, url, player, **options))
        return tabs[-1].visit(path)

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.context.close()
    assert errors == []
