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


@piece("Copies of games")
def _copies() -> None:
    from games.store import copies

    copies.MOST_GAMES = 0


@piece("Queries compiled once")
def _compiling() -> None:
    from liarsdice_server.db.prepared import Prepared

    statement = Prepared.statement

    def compiled_afresh(self: Prepared, **values: Any) -> Any:
        vars(Prepared)["compiled"].func(self)
        return statement(self, **values)

    Prepared.statement = compiled_afresh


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


@piece("Kept cursors")
def _cursors() -> None:
    import psycopg

    from liarsdice_server.db import connections

    connections._kept_cursor = lambda database, sql: (psycopg.Cursor(database.connection), sql)


@piece("Rows filled in directly")
def _instances() -> None:
    from liarsdice_server.db.prepared import Columns

    Columns.instance = lambda self, values, alias: self.model.from_db(alias, self.names, values)


@piece("A connection check with no round trip")
def _health_check() -> None:
    from django.db import connection

    from liarsdice_server.db import connections

    def check() -> None:
        if connection.connection is not None and not connection.is_usable():
            connection.close()

    connections.drop_if_dead = check


@piece("The API's short cut past the middleware")
def _shortcut() -> None:
    from django.conf import settings

    # The second would give a stream a Content-Length.
    left_out = ("api_shortcut", "CommonMiddleware")
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if not name.endswith(left_out)]


@piece("Our own CORS headers")
def _cors() -> None:
    from liarsdice_server.http.cors import AnyOriginMiddleware

    del AnyOriginMiddleware.add_response_headers


@piece("Shared serializers")
def _serializers() -> None:
    from liarsdice_server.http import fields

    fields._shared = lambda serializer: serializer()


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
    import uvicorn

    uvicorn.Config = partial(_configured, uvicorn.Config, {"loop": "asyncio"})


@piece("Our guards on uvicorn's protocol")
def _protocol() -> None:
    import uvicorn

    uvicorn.Config = partial(_configured, uvicorn.Config, {"http": "httptools"})


def _configured(config: Any, changes: dict[str, str], *arguments: Any, **options: Any) -> Any:
    return config(*arguments, **options | changes)
