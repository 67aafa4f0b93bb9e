"""The address guard and the time limit. Only a receiver of our own is ever connected to."""

import httpx
import pytest

from liarsdice_server import outgoing
from tests.support.receivers import DRIP, HOLD, Receiver
from tests.support.tls import self_signed

PUBLIC = "93.184.215.14"


@pytest.fixture
def sent(monkeypatch):
    """Requests, caught before any socket is opened."""
    requests = []

    def answer(request):
        requests.append(request)
        return httpx.Response(204)

    monkeypatch.setattr(httpx, "HTTPTransport", lambda **_: httpx.MockTransport(answer))
    return requests


@pytest.fixture
def local(settings, monkeypatch):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    monkeypatch.setattr(outgoing, "resolve", lambda host: ["127.0.0.1"])


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.0.0.7", "172.16.0.7", "192.168.0.7", "127.0.0.7", "169.254.0.7"),
        *("100.64.0.7", "224.0.0.7", "240.0.0.7", "::", "::1", "fe80::7%1", "fd00::7", "fec0::7"),
        *("ff0e::7", "::ffff:10.0.0.7", "::10.0.0.7", "64:ff9b::a00:7", "2002:a00:7::", "2001::7"),
    ],
)
def test_one_address_that_is_not_public_refuses_the_host(sent, monkeypatch, address):
    monkeypatch.setattr(outgoing, "resolve", lambda host: [PUBLIC, address])
    with pytest.raises(outgoing.NotPublic):
        outgoing.post("https://bot.example/", b"", {})
    assert sent == []


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f::7"])
def test_the_request_goes_to_the_address_that_was_checked(sent, monkeypatch, address):
    monkeypatch.setattr(outgoing, "resolve", lambda host: [address])
    assert outgoing.post("https://bot.example:8443/in?a=1", b"", {}) == 204
    (request,) = sent
    assert (request.url.host, request.url.port) == (address, 8443)
    assert (request.headers["Host"], request.url.raw_path) == ("bot.example:8443", b"/in?a=1")


def test_neither_a_redirect_nor_a_proxy_is_followed(local, monkeypatch):
    with Receiver(307) as receiver, Receiver() as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.setenv("no_proxy", "")
        assert outgoing.post(receiver.url, b"{}", {}) == 307
        assert (len(receiver.requests), proxy.requests) == (1, [])


@pytest.mark.parametrize("answer", [HOLD, DRIP])
def test_a_slow_receiver_is_cut_off(local, monkeypatch, answer):
    monkeypatch.setattr(outgoing, "TOTAL_SECONDS", 0.3)
    with Receiver(answer) as receiver, pytest.raises(outgoing.Unreachable, match="in time"):
        outgoing.post(receiver.url, b"{}", {})


def test_the_certificate_must_be_for_the_name_in_the_url(local, monkeypatch, tmp_path):
    path = tmp_path / "receiver.pem"
    tls = self_signed("bot.example", path)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    monkeypatch.setattr(outgoing, "_trust", outgoing._trust.__wrapped__)
    with Receiver(tls=tls) as receiver:
        assert outgoing.post(f"https://bot.example:{receiver.port}/", b"{}", {}) == 204
        with pytest.raises(outgoing.Unreachable, match="certificate"):
            outgoing.post(f"https://other.example:{receiver.port}/", b"{}", {})
