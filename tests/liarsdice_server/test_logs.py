"""What other people's loggers may say, and which errors keep their message."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from liarsdice_server.http.gateway import Gateway
from liarsdice_server.process.logs import LineFormatter

SECRET = "a-live-hand"


@pytest.fixture(params=["json", "text"])
def written(request):
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(LineFormatter(request.param))
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


@pytest.mark.parametrize("logger", ["django.request", "uvicorn.error", "celery.app", "oauthlib"])
def test_a_library_cannot_quote_an_exception(written, logger):
    error = ValueError(SECRET)
    logging.getLogger(logger).error("It raised %r, that is %s", error, error, exc_info=error)
    assert "ValueError" in written() and SECRET not in written()


def test_a_page_that_fails_is_logged_without_its_path(written, client, monkeypatch):
    def fail(*_):
        raise ValueError(SECRET)

    monkeypatch.setattr(
        "django.contrib.auth.middleware.AuthenticationMiddleware.process_request", fail
    )
    client.raise_request_exception = False
    assert client.get(f"/account/{SECRET}").status_code == 500
    assert "ValueError" in written() and SECRET not in written()


def test_a_failure_to_start_keeps_its_message():
    said = []

    def background():
        raise RuntimeError("can't start new thread")

    async def receive():
        return {"type": "lifespan.startup"}

    async def send(message):
        said.append(message)

    with ThreadPoolExecutor(1) as pool:
        life = Gateway(background=background)({"type": "lifespan"}, receive, send)
        pool.submit(asyncio.run, life).result()
    [failure] = said
    assert failure["type"] == "lifespan.startup.failed"
    assert "can't start new thread" in failure["message"]
