"""One server for all the tests of the browser table, and tabs that must leave a clean console."""

import pytest

from tests.browser.tabs import Tab
from tests.support.processes import Deployment


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("site")) as deployment:
        yield deployment.start().url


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
