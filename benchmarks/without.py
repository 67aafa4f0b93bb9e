"""Each piece of our own plumbing, and how to run a server with the stock way in its place."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import django

PIECES: dict[str, Callable[[], None]] = {}


def piece(name: str) -> Callable[[Callable[[], None]], None]:
    return partial(PIECES.__setitem__, name)


def remove(name: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "liarsdice_server.settings"
    django.setup()
    PIECES[name]()


@piece("Nothing (the noise)")
def _nothing() -> None:
    """Two servers that are alike show how small a difference can be told."""


@piece("Queries compiled once")
def _compiling() -> None:
    from liarsdice_server.db.prepared import Prepared

    rows = Prepared.rows

    def compiled_afresh(self: Prepared, **values: Any) -> Any:
        vars(Prepared)["compiled"].func(self)
        return rows(self, **values)

    Prepared.rows = compiled_afresh


@piece("One statement for a save")
def _batch() -> None:
    from liarsdice_server.db.batch import Batch

    Batch.commit = Batch._commit_in_order


@piece("Plans kept by Postgres")
def _plans() -> None:
    from liarsdice_server.db import connections

    def run(database: Any, sql: str, params: Any) -> list[Any]:
        with database.cursor() as cursor:
            cursor.execute(sql, params)
            return cursor.fetchall()

    connections.run = run


@piece("A connection check with no round trip")
def _health_check() -> None:
    from django.db import connection

    from liarsdice_server.db import connections

    def check() -> None:
        if connection.connection is not None and not connection.is_usable():
            connection.close()

    connections.drop_if_dead = check


@piece("orjson for answers")
def _renderer() -> None:
    from rest_framework.renderers import JSONRenderer

    from liarsdice_server.http.rendering import JsonRenderer

    JsonRenderer.render = lambda _self, *arguments: JSONRenderer().render(*arguments)


@piece("News carried by wake-ups")
def _news() -> None:
    from liarsdice_server.http.hub import Waiter

    take_news = Waiter.take_news
    Waiter.take_news = lambda self: take_news(self) and None


@piece("uvloop, with our acceptor")
def _loop() -> None:
    _configure(loop="asyncio")


@piece("Our guards on uvicorn's protocol")
def _protocol() -> None:
    _configure(http="httptools")


def _configure(**changes: str) -> None:
    from liarsdice_server.process import cores

    config = cores.WorkerConfig
    cores.WorkerConfig = lambda application, **options: config(application, **options | changes)
