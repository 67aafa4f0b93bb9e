"""Signing in by OAuth's device flow, in the library and in the terminal."""

from urllib.parse import parse_qs

import httpx
import pytest

from liarsdice_client import Client, Refused, SignedOut
from liarsdice_client._sync import device
from liarsdice_client.terminal import account, token_file
from liarsdice_client.terminal.console import Console
from tests.support.oauth import browser_of


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(device, "sleep", taken.append)
    return taken


@pytest.mark.parametrize("ending", ["access_denied", "expired_token"])
def test_polling_slows_down_when_told_and_stops_at_a_refusal(pauses, ending):
    errors = iter(["authorization_pending", "slow_down", "authorization_pending", ending])
    code = {"device_code": "d", "user_code": "u", "verification_uri": "v", "expires_in": 900}

    def answer(request):
        if request.url.path == "/oauth/device":
            return httpx.Response(200, json=code)
        assert parse_qs(request.content.decode())["device_code"] == ["d"]
        return httpx.Response(400, json={"error": next(errors)})

    client = Client("dice.example", transport=httpx.MockTransport(answer))
    with pytest.raises(Refused) as refusal:
        client.finish_device_sign_in("app", client.start_device_sign_in("app"))
    assert (refusal.value.code, pauses) == (ending, [5, 5, 10, 10])


@pytest.fixture
def connect(client):
    """Make clients whose requests go to the server in this process."""

    def answer(request):
        headers = {k: v for k, v in request.headers.items() if k == "authorization"}
        kind = request.headers.get("Content-Type", "")
        path = request.url.raw_path.decode()
        got = client.generic(request.method, path, request.content, kind, headers=headers)
        return httpx.Response(got.status_code, content=got.content)

    return lambda: Client("testserver", transport=httpx.MockTransport(answer))


def test_a_program_s_token_is_renewed_when_it_expires(connect, ann, clock, pauses):
    api = connect()
    code = api.start_device_sign_in(account.CLIENT_ID, scopes=["play"])
    browser_of(ann).post(code.verification_uri_complete, {"allow": "1"})
    first = api.finish_device_sign_in(account.CLIENT_ID, code)
    clock.skip(hours=2)
    assert api.account().username == ann.username and api.token != first.access_token


def test_two_terminals_share_one_sign_in_until_it_is_ended(
    connect, ann, clock, pauses, tmp_path, monkeypatch
):
    class Approving(Console):
        def choose(self, prompt):
            return "1"

        def say(self, *lines):
            if lines[0].startswith("Open "):
                _, address, *_, code = lines[0].split()
                browser_of(ann).post(f"{address}?user_code={code}", {"allow": "1"})

    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    one, other = connect(), connect()
    assert account.sign_in(one, Approving()).username == ann.username
    assert token_file.path_for(one.url).stat().st_mode & 0o777 == 0o600
    account.resume(other)
    for _ in range(2):
        clock.skip(hours=2)
        assert one.update_account(language="es").language == other.account().language == "es"
    account.sign_out(one, Console())
    with pytest.raises(SignedOut):
        other.account()
