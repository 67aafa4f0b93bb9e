"""The terminal client, when the server or the network misbehaves."""

import httpx
import pytest

from liarsdice_server.terminal import api
from liarsdice_server.terminal.console import Console


@pytest.fixture
def scripted(monkeypatch):
    """A client whose server gives these answers in order; None is a lost answer."""
    sent, pauses = [], []
    monkeypatch.setattr(api, "sleep", pauses.append)

    def connect(*answers):
        queue = [httpx.Response(200, json={"presets": []}), *answers]

        def handle(_, request):
            sent.append(request)
            if (answer := queue.pop(0)) is None:
                raise httpx.ReadError("lost")
            return answer

        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", handle)
        client = api.Api("http://127.0.0.1", lambda warning: None)
        client.get("/rules")
        sent.clear()
        return client, sent, pauses

    return connect


def test_a_move_is_retried_with_its_key_and_the_next_has_another(scripted):
    busy = httpx.Response(503, headers={"Retry-After": "7"})
    client, sent, pauses = scripted(None, busy, *[httpx.Response(200, json={}) for _ in "ab"])
    for _ in range(2):
        client.act("/games/1/moves", {"type": "call", "turn": 2})
    first, second, third, following = [request.headers["Idempotency-Key"] for request in sent]
    assert first == second == third != following
    assert pauses == [0.5, 7]


def test_a_server_that_stays_away_is_given_up_on(scripted):
    client, _, pauses = scripted(*[None] * 20)
    with pytest.raises(api.Unreachable, match="Cannot reach"):
        client.get("/me")
    assert sum(pauses) == pytest.approx(60, abs=1)


def test_a_post_with_no_key_is_sent_once(scripted):
    client, sent, _ = scripted(None)
    with pytest.raises(api.Unreachable):
        client.send("POST", "/guests")
    assert len(sent) == 1


def test_a_web_page_is_not_taken_for_an_answer(scripted):
    client, _, _ = scripted(httpx.Response(200, text="<html>"))
    with pytest.raises(api.Unreachable, match="does not answer as"):
        client.get("/me")


def test_text_cannot_send_control_codes(capsys):
    Console().say("Zoë\x1b[2J\x9b\r\n\x07\u202e李")
    assert capsys.readouterr().out == "Zoë\ufffd[2J" + "\ufffd" * 5 + "李\n"
