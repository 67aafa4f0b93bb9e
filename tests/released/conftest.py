"""Restores a release's backup as an operator would, and points the test process at a copy."""

import os
import secrets
import shutil
from contextlib import contextmanager
from datetime import datetime, timedelta
from types import SimpleNamespace
from unittest.mock import patch

import psycopg
import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.utils import timezone

from liarsdice_server import settings as product_settings
from tests.released.fixtures import HERE, RELEASES, read
from tests.support.databases import MIGRATED, make_template
from tests.support.processes import SQLITE_FILE, Deployment
from tests.support.services import Postgres

ON_POSTGRES = connection.vendor == "postgresql"


def url_of(name):
    return f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"


def new_postgres_database(like="template1"):
    name = f"released_{secrets.token_hex(4)}"
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as link:
        link.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
    return name


@contextmanager
def connected_to(name, blocker):
    """As Django's test runner switches databases, so that new threads follow."""

    def switch(to):
        connection.close()
        connection.settings_dict["NAME"] = to
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    with blocker.unblock():
        switch(name)
        try:
            yield
        finally:
            switch(usual)


def pytest_generate_tests(metafunc):
    """Open each release's backup on the database that wrote it.

    The tests that compare everything also open the newest SQLite backup after `move_to_postgres`.
    """
    if "upgraded" in metafunc.fixturenames:
        backups = [(release, connection.vendor) for release in RELEASES]
        if ON_POSTGRES and "also_after_a_move" in metafunc.fixturenames:
            backups.append((RELEASES[-1], "sqlite"))
        metafunc.parametrize("upgraded", backups, ids="-".join, indirect=True, scope="session")


@pytest.fixture
def also_after_a_move():
    """Asking for this gives a test one more database: see `pytest_generate_tests`."""


@pytest.fixture(scope="session")
def upgraded(request, tmp_path_factory, django_db_blocker):
    release, vendor = request.param
    folder = tmp_path_factory.mktemp("restored")
    backup = HERE / release / f"{vendor}.tar.xz"
    if vendor == connection.vendor:
        name = new_postgres_database() if ON_POSTGRES else str(folder / SQLITE_FILE)
        with (
            connected_to(name, django_db_blocker),
            override_settings(DATA_DIR=folder, SQLITE_PATH=folder / SQLITE_FILE),
            patch.dict(os.environ, PATH=f"{Postgres.binaries()}{os.pathsep}{os.environ['PATH']}"),
        ):
            call_command("restore", backup)
            call_command("migrate", verbosity=0)
    else:
        # tests/e2e/test_backups.py moves into an empty one, which takes seconds longer.
        make_template()
        name = new_postgres_database(like=MIGRATED)
        with Deployment(folder) as embedded:
            embedded.run("restore", backup)
            embedded.run("migrate")
            embedded.run("move_to_postgres", url_of(name))
    key = (folder / "secret_key").read_text()
    return SimpleNamespace(name=name, secret_key=key, record=read(release, vendor))


@pytest.fixture
def then(upgraded, monkeypatch):
    """The product's clock, set back to the backup's moment. Assign `moment` to move it."""

    class Clock(datetime):
        moment = datetime.fromisoformat(upgraded.record["at"])

        @classmethod
        def now(cls, tz=None):
            cls.moment += timedelta(microseconds=1)
            return cls.moment

    # Not `timezone.now`, which model fields hold as their default.
    monkeypatch.setattr(timezone, "datetime", Clock)
    return Clock


@pytest.fixture
def old(upgraded, then, settings, tmp_path, django_db_blocker):
    """What the release recorded about the database that this test now has to itself."""
    settings.SECRET_KEY = upgraded.secret_key
    settings.PASSWORD_HASHERS = product_settings.PASSWORD_HASHERS
    if ON_POSTGRES:
        name = new_postgres_database(like=upgraded.name)
    else:
        name = str(shutil.copy(upgraded.name, tmp_path))
    with connected_to(name, django_db_blocker):
        yield upgraded.record
