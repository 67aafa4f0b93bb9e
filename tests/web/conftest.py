"""Tabs on the browser app, each of which must leave a clean console."""

import pytest

from tests.support.processes import CHEAP_PASSWORDS, Deployment
from tests.support.tabs import Tab, Windows


@pytest.fixture(scope="session")
def windows(browser, site):
    return Windows(browser, site)


@pytest.fixture(scope="session")
def bare_site(tmp_path_factory):
    """A server with no mail and no guests."""
    env = {"LIARSDICE_GUESTS": "off", "LIARSDICE_CONTACT": "https://dice.example/help"}
    with Deployment(tmp_path_factory.mktemp("bare"), env=env) as deployment:
        deployment.prelude = CHEAP_PASSWORDS
        yield deployment.start().url


@pytest.fixture
def open_tab(windows, site):
    tabs = []

    def open_tab(path, player=None, url=site, **options):
        tabs.append(Tab(windows, url, player, **options))
        return tabs[-1].visit(path)

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.close()
    assert errors == []
