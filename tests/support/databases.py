"""Migrating takes longer than most tests, so it is done once and the databases are copies."""

import os
import shutil
import subprocess

import psycopg
import pytest
from django.db import connection

from tests.support.once import made_once, made_once_for_schema
from tests.support.processes import Deployment, migrated_sqlite
from tests.support.programs import running
from tests.support.services import Postgres

MIGRATED = "migrated"


def _add_database(url):
    """Add an empty MIGRATED to the server that holds `url`, and give its own."""
    with psycopg.connect(url, autocommit=True) as link:
        link.execute(f"CREATE DATABASE {MIGRATED}")
    return f"{url.rpartition('/')[0]}/{MIGRATED}"


def _migrated_dump():
    def fill(folder):
        with running(Postgres()) as server, Deployment(folder, server.url) as deployment:
            deployment.run("migrate", timeout=600)
            options = ["--format=custom", f"--file={folder}/dump", server.url]
            subprocess.run([Postgres.binaries() / "pg_dump", *options], check=True)

    version = subprocess.check_output([Postgres.binaries() / "pg_dump", "--version"], text=True)
    return made_once_for_schema(f"postgres-{version.split()[2]}", fill) / "dump"


def _add_migrated(url):
    """Add the database MIGRATED to the server that holds `url`."""
    restore = [Postgres.binaries() / "pg_restore", "--dbname", _add_database(url)]
    subprocess.run([*restore, _migrated_dump()], check=True)


def make_template():
    """See that the server behind Django's test database holds MIGRATED."""
    made_once("template", lambda _: _add_migrated(os.environ["DATABASE_URL"]))


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Or Django would replace the copy. It goes with its server or folder when the run ends."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    test = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        shutil.copy(migrated_sqlite(), test["NAME"])
    else:
        make_template()
        test["TEMPLATE"] = MIGRATED


@pytest.fixture(scope="session")
def postgres_server():
    """Apart from the server behind Django's test database, so that a test may stop it."""

    def fill(folder):
        with running(Postgres()) as first:
            _add_migrated(first.url)
            first.save(folder)

    with Postgres(saved=made_once("postgres", fill)) as server:
        yield server


@pytest.fixture(scope="session")
def migrated_database(postgres_server):
    return postgres_server.url_of(MIGRATED)


@pytest.fixture
def primary(postgres_server):
    """A server that is the test's own, holding the database MIGRATED."""
    with running(Postgres(saved=postgres_server.saved)) as server:
        yield server
