"""The transaction that pytest wraps a test in is not the product's, so it may sit idle."""

import pytest
from django.db import connection


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    made = yield
    opened = fixturedef.argname == "_django_db_helper" and connection.in_atomic_block
    if opened and connection.vendor == "postgresql":
        connection.connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    return made
