"""Connections keep their time limits, directly and behind PgBouncer, and leave nothing behind."""

import threading
from datetime import UTC, datetime

import psycopg
import pytest
from django.db import OperationalError, transaction
from django.db import connections as aliases

from liarsdice_server.config import databases
from liarsdice_server.db import connections, migrating
from liarsdice_server.db.postgres.base import DatabaseWrapper
from liarsdice_server.db.postgres.limits import Limits
from tests.support.pooler import PgBouncer
from tests.support.programs import running
from tests.support.waiting import wait_until

SHORT = Limits(lock_seconds=0.1, idle_seconds=0.3)
TAKE = "UPDATE cups SET dice = dice + 1"
TAKE_IF_FREE = "SELECT dice FROM cups FOR UPDATE SKIP LOCKED"
SETTINGS = """
SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout'),
    current_setting('TimeZone')
"""


@pytest.fixture(scope="module")
def direct_url(postgres_server):
    url = postgres_server.start().create_database()
    with psycopg.connect(url, autocommit=True) as link:
        link.execute("CREATE TABLE cups AS SELECT 5 AS dice")
        link.execute(f"ALTER DATABASE {link.info.dbname} SET TimeZone = 'Asia/Tokyo'")
    return url


@pytest.fixture
def pooled_url(postgres_server, direct_url):
    with running(PgBouncer(postgres_server, pool_size=2)) as pooler:
        yield pooler.in_front_of(direct_url)


@pytest.fixture(params=["direct_url", "pooled_url"])
def url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def database(url, direct_url, django_db_blocker):
    """Stands in for this thread's default connection."""
    configured = aliases.configure_settings({"default": databases.postgres_database(url)})
    usual, aliases["default"] = aliases["default"], DatabaseWrapper(configured["default"])
    with django_db_blocker.unblock():
        yield aliases["default"]
        aliases["default"].close()
    aliases["default"] = usual


@pytest.fixture
def rival(direct_url):
    with psycopg.connect(direct_url, autocommit=True) as link:
        yield link


def ask(database, sql):
    with database.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone() if cursor.description else None


def test_a_pooler_is_noticed_unless_the_setting_decides(database, url, direct_url, settings):
    for setting, pooled in {"auto": url != direct_url, "transaction": True}.items():
        settings.DATABASE_POOLER = setting
        database.close()
        database.ensure_connection()
        assert database.pooled is pooled


def test_limits_hold_in_and_out_of_transactions_and_are_looser_in_bulk(database):
    with connections.in_bulk():
        assert ask(database, SETTINGS) == ("1min", "1min", "UTC")
    assert ask(database, SETTINGS) == ("2s", "4s", "UTC")
    with transaction.atomic():
        assert ask(database, SETTINGS) == ("2s", "4s", "UTC")


def test_a_lock_wait_ends_and_the_connection_is_kept(database, rival):
    database.set_limits(SHORT)
    database.ensure_connection()
    link = database.connection
    ways = [
        lambda: ask(database, TAKE),
        lambda: connections.run(database, f"{TAKE} RETURNING %s::int", [1]),
        transaction.atomic(lambda: ask(database, TAKE)),
    ]
    with rival.transaction():
        rival.execute(TAKE)
        for way in ways:
            with pytest.raises(OperationalError) as raised:
                way()
            assert connections.is_lock_timeout(raised.value)
            connections.drop_if_dead()
            assert database.connection is link


@pytest.mark.parametrize("frozen", ["between statements", "before the commit", "reading a result"])
def test_a_frozen_transaction_loses_its_locks_and_the_thread_recovers(database, rival, frozen):
    database.set_limits(SHORT)
    before = ask(database, "SELECT dice FROM cups")
    with pytest.raises(connections.DATABASE_AWAY) as raised, transaction.atomic():
        ask(database, TAKE)
        if frozen == "reading a result":
            endless = b"SELECT repeat('x', 100000) FROM generate_series(1, 10000)"
            database.connection.pgconn.send_query(endless)
        wait_until(lambda: rival.execute(TAKE_IF_FREE).fetchone())
        if frozen != "before the commit":
            ask(database, TAKE)
    assert not connections.is_lock_timeout(raised.value)
    connections.drop_if_dead()
    assert ask(database, "SELECT dice FROM cups") == before


@pytest.mark.parametrize("url", ["pooled_url"], indirect=True)
def test_the_poolers_other_clients_meet_nothing_of_ours(database, url):
    noon = "SELECT '2030-01-01 12:00+00'::timestamptz"
    with psycopg.connect(url, autocommit=True, prepare_threshold=None) as other:
        for _ in range(4):
            assert connections.run(database, noon, []) == [(datetime(2030, 1, 1, 12, tzinfo=UTC),)]
            with transaction.atomic():
                ask(database, TAKE)
            unfinished = database.chunked_cursor()
            unfinished.execute(noon)
            assert other.execute(SETTINGS).fetchone() == ("0", "0", "Asia/Tokyo")
            left = "SELECT name FROM pg_prepared_statements UNION SELECT name FROM pg_cursors"
            assert other.execute(left).fetchall() == []


def test_a_statement_that_must_go_alone_still_runs(database):
    with migrating.turn(database):
        ask(database, "CREATE INDEX CONCURRENTLY by_dice ON cups (dice)")
    ask(database, "DROP INDEX by_dice")


def test_migrators_take_turns_and_leave_no_lock(database, rival):
    entered = threading.Event()

    def second():
        with migrating.turn(database):
            entered.set()

    waiter = threading.Thread(target=second)
    with migrating.turn(database):
        waiter.start()
        assert not entered.wait(0.3)
        assert ask(database, "SELECT 1") == (1,)
    assert entered.wait(10)
    waiter.join()
    assert rival.execute("SELECT pg_try_advisory_xact_lock(%s)", [migrating.LOCK]).fetchone()[0]
