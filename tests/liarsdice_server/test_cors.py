"""Any origin may use what takes a token, and none may read what takes a cookie."""

import asyncio
from contextlib import nullcontext

import httpx
import pytest
from django.test import Client

from liarsdice_server.http.gateway import Gateway
from tests.support.routes import routes

ORIGIN = {"Origin": "https://dice.example.com"}
ALSO_OPEN = (
    "/oauth/device",
    "/oauth/token",
    "/oauth/revoke",
    "/.well-known/oauth-authorization-server",
)


def test_only_the_token_routes_are_open_and_never_to_credentials(db):
    for route in routes():
        path = route.template % dict.fromkeys(route.parameters, "1")
        wanted = "*" if route.in_api or path in ALSO_OPEN else None
        preflight = Client().options(
            path, headers=ORIGIN | {"Access-Control-Request-Method": "PUT"}
        )
        for answer in (preflight, Client().get(f"{path}?a=%00", headers=ORIGIN)):
            assert answer.get("Access-Control-Allow-Origin") == wanted, path
            assert "Access-Control-Allow-Credentials" not in answer


def test_a_page_may_send_and_read_the_headers_that_the_api_uses(anyone):
    asked = ORIGIN | {"Access-Control-Request-Method": "POST"}
    allowed = anyone.request("OPTIONS", "/games", headers=asked)["Access-Control-Allow-Headers"]
    needed = {"Authorization", "Content-Type", "Idempotency-Key", "If-None-Match", "Last-Event-ID"}
    assert {"Accept-Language", *needed} <= set(allowed.split(", "))
    for path in ("/rules", "/me", "/nowhere"):
        exposed = anyone.get(path, headers=ORIGIN)["Access-Control-Expose-Headers"]
        assert {"Content-Language", "ETag", "Retry-After"} <= set(exposed.split(", "))


@pytest.mark.parametrize(("size", "status"), [(70_000, 413), (0, 503)])
@pytest.mark.parametrize(("path", "origins"), [("/api/v1/games", ["*"]), ("/admin/", [])])
def test_the_gateways_own_refusals_follow_the_same_rule(settings, size, status, path, origins):
    transport = httpx.ASGITransport(Gateway(background=nullcontext))
    settings.THREADS = settings.QUEUE_LIMIT = 0
    request = httpx.Request("POST", f"http://testserver{path}", content=b" " * size, headers=ORIGIN)
    answer = asyncio.run(transport.handle_async_request(request))
    assert answer.status_code == status
    assert answer.headers.get_list("Access-Control-Allow-Origin") == origins
