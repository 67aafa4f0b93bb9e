"""Input that only a real server meets: raw bytes, and bodies sent in chunks."""

import json
import socket

import pytest

from tests.support.clients import Player, ok, refused
from tests.support.processes import Deployment


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("raw")) as deployment:
        yield deployment.serve()
        assert "Traceback" not in deployment.logs


@pytest.fixture
def player(server):
    return Player.registered(url=server.url)


def test_a_chunked_body_is_read_up_to_the_limit(player):
    body = b'{"max_seats": "3"}'.ljust(64 * 1024)
    assert ok(player.post("/games", raw=iter([body[:5], body[5:]])), 201)["max_seats"] == 3
    for raw in (iter([body, b" "]), iter([body] * 32), body + b" "):
        refused(player.post("/games", raw=raw), 413, "too_large")
    assert len(player.everything("/me/games")) == 1


def test_curls_defaults_and_a_byte_order_mark_work(player):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for raw in (b'\xef\xbb\xbf{"max_seats": 3.0}', b"max_seats=3"):
        assert ok(player.post("/games/", raw=raw, headers=form), 201)["max_seats"] == 3


def test_a_malformed_body_changes_nothing(player):
    for raw, cause in [(b"[" * 60000, "nested"), (b'{"rules": "\\ud800"}', "rules")]:
        assert cause in refused(player.post("/games", raw=raw), 400, "invalid_request")["detail"]
    assert player.everything("/me/games") == []


@pytest.mark.parametrize(
    ("target", "header", "status", "cause"),
    [
        (b"games/%00", b"Accept: */*", 400, "NUL"),
        (b"games/%ff%ed%a0%80", b"Accept: text/html", 404, "no such game"),
        (b"games?cursor=%ff", b"Accept: */*", 400, "cursor"),
        (b"games?" + b"a=1&" * 2000, b"Accept: */*", 400, "too many"),
        (b"me", b"Authorization: Bearer \xff\xfe", 401, "token"),
        (b"games", b"Content-Length: 99999999999", 413, "64 KiB"),
        (b"games?limit=x", b"Content-Type: text/plain; charset=hex", 400, "limit"),
        (b"games?limit=x", b"Content-Type: text/plain; charset=undefined", 400, "limit"),
        (b"games?limit=x", b"Content-Type: text/plain; charset*=nonsense''%41", 400, "limit"),
        (b"games?limit=x", b"Content-Type: text/plain; charset=utf-8\xff", 400, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_raw_bytes_get_a_problem_that_names_the_cause(server, target, header, status, cause):
    request = b"GET /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall(request % (target, header))
        head, _, body = link.makefile("rb").read().partition(b"\r\n\r\n")
    assert int(head.split()[1]) == status, body
    assert cause in json.loads(body)["detail"]
