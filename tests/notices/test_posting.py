"""The address guard and the time limit. Only a receiver of our own is ever connected to."""

import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from liarsdice_server.network import outgoing
from notices import posting
from tests.support.receivers import DRIP, FLOOD, HOLD, Receiver
from tests.support.tls import self_signed

PUBLIC = "93.184.215.14"


def post(url):
    return outgoing.start(posting.post(url, b"{}", {})).result().status


@pytest.fixture
def sent(monkeypatch):
    """Requests, caught before any socket is opened."""
    requests = []

    @asynccontextmanager
    async def answer(url, **options):
        requests.append(SimpleNamespace(url=url, **options))
        yield SimpleNamespace(status=204)

    monkeypatch.setattr(posting, "_session", lambda: SimpleNamespace(post=answer))
    return requests


@pytest.fixture
def local(settings, dns):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    dns["bot.example"] = dns["other.example"] = ["127.0.0.1"]


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.0.0.7", "172.16.0.7", "192.168.0.7", "127.0.0.7", "169.254.0.7"),
        *("100.64.0.7", "224.0.0.7", "240.0.0.7", "::", "::1", "fe80::7%1", "fd00::7", "fec0::7"),
        *("ff0e::7", "::ffff:10.0.0.7", "::10.0.0.7", "64:ff9b::a00:7", "2002:a00:7::", "2001::7"),
    ],
)
def test_one_address_that_is_not_public_refuses_the_host(sent, dns, address):
    dns["bot.example"] = [PUBLIC, address]
    with pytest.raises(outgoing.NotPublic):
        post("https://bot.example/")
    assert sent == []


@pytest.mark.parametrize("host", ["127.0.0.7", "[::1]", "127.7", "0x7f000007", "2130706439"])
def test_an_address_is_checked_however_it_is_written(sent, host):
    with pytest.raises(outgoing.NotPublic):
        post(f"http://{host}/")


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f::7"])
def test_the_request_goes_to_the_address_that_was_checked(sent, dns, address):
    dns["bot.example"] = [address]
    assert post("https://bot.example:8443/in?a=1") == 204
    (request,) = sent
    assert (request.url.host, request.url.port) == (address, 8443)
    assert (request.headers["Host"], request.url.raw_path_qs) == ("bot.example:8443", "/in?a=1")


def test_neither_a_redirect_nor_a_proxy_is_followed(local, monkeypatch):
    with Receiver(307) as receiver, Receiver() as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.setenv("no_proxy", "")
        assert post(receiver.url) == 307
        assert (len(receiver.requests), proxy.requests) == (1, [])


@pytest.mark.parametrize("answer", [HOLD, DRIP])
def test_a_slow_receiver_is_cut_off(local, monkeypatch, answer):
    monkeypatch.setattr(posting, "TOTAL_SECONDS", 0.3)
    with Receiver(answer) as receiver, pytest.raises(outgoing.Unreachable, match="in time"):
        post(receiver.url)


def test_an_answer_without_end_is_cut_off_by_its_size(local):
    with Receiver(FLOOD) as receiver, pytest.raises(outgoing.Unreachable, match="No HTTP answer"):
        post(receiver.url)


def test_the_next_address_is_tried_if_one_refuses(local, dns):
    dns["bot.example"] = ["127.0.0.2", "127.0.0.1"]
    with Receiver() as receiver, socket.socket() as not_listening:
        not_listening.bind(("127.0.0.2", receiver.port))
        assert post(f"http://bot.example:{receiver.port}/") == 204


def test_the_certificate_must_be_for_the_name_in_the_url(local, monkeypatch, tmp_path):
    path = tmp_path / "receiver.pem"
    tls = self_signed("bot.example", path)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    monkeypatch.setattr(posting, "_trust", posting._trust.__wrapped__)
    with Receiver(tls=tls) as receiver:
        assert post(f"https://bot.example:{receiver.port}/") == 204
        with pytest.raises(outgoing.Unreachable, match="certificate"):
            post(f"https://other.example:{receiver.port}/")
