"""Requests that are too large or never end, answers never read, and a server told to stop."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.clients import Game, Player, ok
from tests.support.processes import Deployment
from tests.support.waiting import wait_until

POST = b"POST /api/v1/guests HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"LIARSDICE_UNREAD_SECONDS": "1"}
    with Deployment(tmp_path_factory.mktemp("unfinished"), env=env) as deployment:
        # Or this limit would also drop a client that never reads.
        deployment.override("liarsdice_server.http.protocol.HEAD_SECONDS", 3600)
        yield deployment.serve()
        assert "Traceback" not in deployment.logs


def exchange(server, sent):
    """All that the server says before it hangs up."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=40) as link:
        link.sendall(sent)
        head, _, body = link.makefile("rb").read().partition(b"\r\n\r\n")
    return (int(head.split()[1]), json.loads(body)) if head else None


def test_whatever_is_never_finished_is_hung_up_on(embedded):
    embedded.override("liarsdice_server.http.protocol.HEAD_SECONDS", 2)
    embedded.override("liarsdice_server.http.gateway.BODY_SECONDS", 1)
    server = embedded.serve()
    unfinished = [b"", POST, POST + b"Content-Length: 9\r\n\r\n{"]
    with ThreadPoolExecutor() as pool:
        silent, head, body = pool.map(lambda sent: exchange(server, sent), unfinished)
    assert silent is None
    assert head[1]["code"] == body[1]["code"] == "request_timeout"


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (POST + b"X-Pad: " + b"x" * 40_000, "too_large"),
        (POST + b"X-Pad: " + b"x" * 40_000 + b"\r\n\r\n", "too_large"),
        (b"\x16\x03\x01 not HTTP\r\n\r\n", "invalid_request"),
        (POST + b"Content-Length: -1\r\n\r\n", "invalid_request"),
    ],
    ids=["endless head", "large head", "not HTTP", "bad length"],
)
def test_a_bad_head_gets_a_problem(server, sent, code):
    assert exchange(server, sent)[1]["code"] == code


@pytest.mark.parametrize("what", ["answers", "stream"])
def test_a_client_that_never_reads_is_dropped(server, what):
    game = Game(*(Player.registered(url=server.url) for _ in range(2)))
    path, times = ("/openapi.json", 30) if what == "answers" else (f"{game.path}/stream", 1)
    request = (
        f"GET /api/v1{path} HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {game.mover.token}\r\n\r\n"
    )
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        link.connect(("127.0.0.1", server.port))
        link.sendall(request.encode() * times)
        for _ in range(3):
            ok(game.bid(1, 2))
            ok(game.call())

        def dropped():
            # Only a write shows it. Blank lines between requests mean nothing.
            with suppress(ConnectionError):
                return not link.send(b"\r\n")
            return True

        wait_until(dropped)


def test_an_offer_to_upgrade_is_declined_without_losing_the_body(server):
    body = b'{"username": "java"}'
    offer = b"Connection: Upgrade, close\r\nUpgrade: h2c\r\nContent-Length: %d\r\n\r\n" % len(body)
    status, welcome = exchange(server, POST + offer + body)
    assert (status, welcome["player"]["username"]) == (201, "java")


def test_stopping_finishes_a_move_that_is_in_flight(embedded):
    embedded.override("liarsdice_server.http.gateway.BODY_SECONDS", 30)
    server = embedded.serve()
    game = Game(*(Player.registered(url=server.url) for _ in range(2)))
    body = b'{"type": "bid", "quantity": 2, "face": 3}'
    head = (
        f"POST /api/v1{game.path}/moves HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
        f"Authorization: Bearer {game.mover.token}\r\nContent-Length: {len(body)}\r\n\r\n"
    )

    def refuses_newcomers():
        with suppress(httpx.TransportError):
            return not httpx.get(f"{server.url}/healthz", trust_env=False)
        return True

    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall(head.encode())
        assert b"100 Continue" in link.recv(100)
        with ThreadPoolExecutor() as pool:
            stopping = pool.submit(server.stop)
            wait_until(refuses_newcomers)
            link.sendall(body)
            assert link.recv(100).startswith(b"HTTP/1.1 200")
            stopping.result()
    server.restart()
    assert len(game.events("bid_placed")) == 1
