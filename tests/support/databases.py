"""Migrating takes longer than most tests, so a run does it once and its databases are copies."""

import os
import shutil
import subprocess

import psycopg
import pytest
from django.db import connection

from tests.support.once import made_once
from tests.support.processes import Deployment, migrated_sqlite
from tests.support.programs import running
from tests.support.services import Postgres

MIGRATED = "migrated"


def _add_database(url):
    """Add an empty MIGRATED to the server that holds `url`, and give its own."""
    with psycopg.connect(url, autocommit=True) as link:
        link.execute(f"CREATE DATABASE {MIGRATED}")
    return f"{url.rpartition('/')[0]}/{MIGRATED}"


def migrated_dump():
    """Makes MIGRATED in the server behind Django's test database, and gives a dump of it."""

    def fill(folder):
        url = _add_database(os.environ["DATABASE_URL"])
        with Deployment(folder, url) as deployment:
            deployment.run("migrate", timeout=600)
        dump = [Postgres.binaries() / "pg_dump", "--format=custom", f"--file={folder}/dump", url]
        subprocess.run(dump, check=True)

    return made_once("template", fill) / "dump"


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
        migrated_dump()
        test["TEMPLATE"] = MIGRATED


@pytest.fixture(scope="session")
def postgres_server():
    """Apart from the server behind Django's test database, so that a test may stop it."""

    def fill(folder):
        with running(Postgres()) as first:
            restore = [Postgres.binaries() / "pg_restore", "--dbname", _add_database(first.url)]
            subprocess.run([*restore, migrated_dump()], check=True)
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
