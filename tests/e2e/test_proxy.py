"""Streams and OAuth over HTTPS, behind nginx as the manual configures it."""

import re
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from tests.support.clients import PASSWORD, PREFIX, Game, Player, ok
from tests.support.oauth import BACK, VERIFIER, App
from tests.support.processes import Deployment
from tests.support.programs import running
from tests.support.proxy import Nginx
from tests.support.services import free_port
from tests.support.streams import Stream
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    port = free_port()
    with running(Nginx(port)) as proxy:
        env = {"LIARSDICE_PUBLIC_URL": proxy.url}
        with Deployment(tmp_path_factory.mktemp("proxied"), env=env) as deployment:
            yield proxy, deployment.serve(port=port)


@pytest.fixture
def https(site):
    proxy, _ = site
    with httpx.Client(
        base_url=proxy.url, verify=proxy.trust, trust_env=False, timeout=30
    ) as client:
        yield client


def test_a_stream_passes_each_move_on_and_its_ticket_stays_out_of_the_log(site, https):
    proxy, server = site
    ann, bo = (Player.registered(url=server.url) for _ in range(2))
    game = Game(ann, bo)
    ticket = ok(ann.post("/me/stream-tickets"), 201)["ticket"]
    with https.stream("GET", f"{PREFIX}{game.path}/stream?ticket={ticket}") as response:
        stream = Stream(response)
        for face in (2, 3):
            ok(game.bid(1, face))
            assert (
                stream.until(lambda event: event["type"] == "bid_placed")[-1]["data"]["face"]
                == face
            )
    wait_until(lambda: "/stream 200" in proxy.access_log)
    assert ticket not in proxy.access_log


def test_an_app_is_let_in(site, https):
    proxy, server = site
    ann = Player.registered(url=server.url)
    app = App(ann)
    metadata = ok(https.get("/.well-known/oauth-authorization-server"))
    assert metadata["authorization_endpoint"] == f"{proxy.url}/oauth/authorize"

    def submit(page, **fields):
        [token, *_] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)
        sent = {"csrfmiddlewaretoken": token, **fields}
        return https.post(page.url, data=sent, headers={"Origin": proxy.url})

    form = https.get(app.link(), follow_redirects=True)
    signed_in = submit(form, username=ann.username, password=PASSWORD)
    assert all("Secure" in cookie for cookie in signed_in.headers.get_list("Set-Cookie"))
    back = submit(https.get(signed_in.headers["Location"]), allow="1").headers["Location"]
    told = dict(parse_qsl(urlsplit(back).query))
    assert back.startswith(BACK) and told["iss"] == metadata["issuer"] == proxy.url
    redeem = {"code": told["code"], "code_verifier": VERIFIER, "redirect_uri": BACK}
    sent = {"grant_type": "authorization_code", "client_id": app.id, **redeem}
    token = ok(https.post(metadata["token_endpoint"], data=sent))["access_token"]
    assert (
        ok(https.get(f"{PREFIX}/me", headers={"Authorization": f"Bearer {token}"}))["id"] == ann.id
    )
