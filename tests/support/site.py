"""The one server that the browser tests share."""

import sqlite3
from contextlib import closing

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from tests.support import pseudo_language
from tests.support.admin_forms import Operator
from tests.support.clients import Player
from tests.support.processes import CHEAP_PASSWORDS, SQLITE_FILE, Deployment
from tests.support.services import free_port

OPERATORS = {"viewer": "vera", "moderator": "maud", "administrator": "ada"}


@pytest.fixture(scope="session")
def site_deployment(tmp_path_factory):
    """It offers the pseudo-language, mails to a sink, and may push to a local service."""
    mail = Controller(Sink(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    mail.start()
    env = {
        "LIARSDICE_SMTP_URL": f"smtp://127.0.0.1:{mail.port}",
        "LIARSDICE_WEBHOOKS_ALLOW_PRIVATE": "on",
    }
    with Deployment(tmp_path_factory.mktemp("site"), env=env) as deployment:
        deployment.prelude = CHEAP_PASSWORDS
        pseudo_language.install(deployment.data_dir / "languages")
        deployment.start()
        yield deployment
    mail.stop()


@pytest.fixture(scope="session")
def site(site_deployment):
    return site_deployment.processes[0].url


@pytest.fixture(scope="session")
def site_sql(site_deployment):
    """Run a statement on the site's database, for states that would take days of play to reach.

    A query returns its rows. Any other statement must change a row.
    """

    def run(statement, *values):
        path = site_deployment.data_dir / SQLITE_FILE
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            cursor = database.execute(statement, values)
            assert cursor.rowcount, statement
            return cursor.fetchall()

    return run


@pytest.fixture(scope="session")
def site_operators(site, site_deployment):
    """An operator in each role, signed in to the dashboard."""
    for role, name in OPERATORS.items():
        Player.registered(name, site)
        site_deployment.run("role", name, role)
    return {role: Operator(site, name) for role, name in OPERATORS.items()}
