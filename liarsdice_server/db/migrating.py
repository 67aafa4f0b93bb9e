"""Makes processes that migrate one Postgres database take turns."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg

from liarsdice_server.db.postgres.limits import IN_BULK

LOCK = 0x6C696172
ASK_SECONDS = 0.2
SIGN_OF_LIFE_SECONDS = 5


@contextmanager
def turn(database: Any) -> Iterator[None]:
    """Hold the migration lock, in a transaction on a second connection so no pooler keeps it.

    If this process freezes, Postgres ends that transaction for being idle.
    """
    with database.wrap_database_errors:
        link = psycopg.connect(**database.get_connection_params(), autocommit=True)
    with closing(link):
        with database.wrap_database_errors:
            _take(link)
        done = threading.Event()
        keeper = threading.Thread(target=_keep, args=(link, done), daemon=True)
        keeper.start()
        try:
            yield
        finally:
            done.set()
            keeper.join()


def _take(link: psycopg.Connection[Any]) -> None:
    """Ask for the lock until it is free. Waiting in Postgres would use up a pooler's sessions."""
    ask = f"BEGIN; {IN_BULK.sql('LOCAL')} SELECT pg_try_advisory_xact_lock({LOCK})"
    while link.execute(ask).set_result(-1).fetchone() != (True,):
        link.rollback()
        time.sleep(ASK_SECONDS)


def _keep(link: psycopg.Connection[Any], done: threading.Event) -> None:
    with suppress(psycopg.Error):
        while not done.wait(SIGN_OF_LIFE_SECONDS):
            link.execute("SELECT 1")
        link.rollback()
