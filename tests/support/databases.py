"""Migrating takes longer than most tests, so it is done once and the databases are copies."""

import os
import shutil
import subprocess
from unittest.mock import patch

import psycopg
import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

from notices.models import PushKey
from tests.support.once import made_once, made_once_for_schema
from tests.support.processes import Deployment, migrated_sqlite
from tests.support.programs import running
from tests.support.services import Postgres

MIGRATED = "migrated"
# Migrating fills these tables, and tests only read them.
FILLED_BY_MIGRATE = {
    *("auth_group", "auth_group_permissions", "auth_permission"),
    *("django_content_type", PushKey._meta.db_table),
}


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


def _delete_what_the_test_wrote(test_case):
    tables = set(connection.introspection.django_table_names()) - FILLED_BY_MIGRATE
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # This switches off the triggers that guard the audit log and check foreign keys.
            cursor.execute("SET LOCAL session_replication_role = replica")
        guards = _audit_guards(cursor) if connection.vendor == "sqlite" else {}
        for name in guards:
            cursor.execute(f'DROP TRIGGER "{name}"')
        for table in tables:
            cursor.execute(f'DELETE FROM "{table}"')
        for sql in guards.values():
            cursor.execute(sql)


def _audit_guards(cursor):
    cursor.execute(
        "SELECT name, sql FROM sqlite_master"
        " WHERE type = 'trigger' AND tbl_name = 'players_auditentry'"
    )
    return dict(cursor.fetchall())


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """After a transactional test, Django would truncate every table and refill those above."""
    with patch.object(TransactionTestCase, "_fixture_teardown", _delete_what_the_test_wrote):
        yield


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
