"""An app gets tokens only by a player's consent, and loses them when the player says so."""

import base64
import html
import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.test import Client
from oauth2_provider.models import Grant, RefreshToken

from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players import links
from players.models import Player as Account
from players.tasks import JOBS
from tests.support.clients import PASSWORD, PREFIX, ok, refused
from tests.support.oauth import BACK, VERIFIER, App, bearer, browser_of, told


@pytest.fixture
def app(cy):
    return App(cy)


def error(response, status=400):
    body = ok(response, status)
    assert body["error_description"]
    return body["error"]


@pytest.mark.parametrize(
    "back", [BACK, f"{BACK}?from=dice", "http://[::1]:7/", "com.example.dice:/back"]
)
def test_consent_gives_a_token_that_plays(game, cy, back):
    app, mover = App(cy, back), game.mover
    answer = browser_of(mover).post(app.link(), {"allow": "1"})
    assert answer["Location"].startswith(back)
    assert (told(answer)["state"], told(answer)["iss"]) == ("a b&c", "http://testserver")
    tokens = ok(app.redeem(told(answer)["code"], scope="play account"))
    assert (tokens["scope"], tokens["expires_in"]) == ("play", 3600)
    assert ok(game.bid(1, 2, bearer(tokens)))["you"]["dice"]
    refused(bearer(tokens).get("/tokens"), 403, "insufficient_scope")


def test_the_metadata_names_routes_that_answer(db):
    metadata = ok(Client().get("/.well-known/oauth-authorization-server"))
    assert metadata["code_challenge_methods_supported"] == ["S256"]
    for name in ("authorization", "token", "revocation"):
        for slash in ("", "/"):
            assert Client().post(metadata[f"{name}_endpoint"] + slash).status_code == 400


def test_a_no_reaches_the_app_without_a_code(app, ann):
    assert told(browser_of(ann).post(app.link(), {"deny": "1"}))["error"] == "access_denied"
    assert not Grant.objects.exists()


def test_consent_cannot_be_forged_skipped_or_framed(app, ann):
    app.tokens_for(ann)
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = browser_of(ann).cookies
    assert browser.post(app.link(), {"allow": "1"}).status_code == 403
    page = browser.get(app.link(approval_prompt="auto", prompt="none", allow="1"))
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert Client().post(app.link(), {"allow": "1"})["Location"].startswith("/account/sign-in?")
    assert not Grant.objects.exists()


def test_a_pop_up_keeps_its_opener_and_its_errand_through_a_forgotten_password(app, ann):
    browser = Client()
    sign_in = browser.get(app.link(), follow=True)
    forgot = html.unescape(re.search(r'href="(/account/reset[^"]*)"', sign_in.text)[1])
    pages = [sign_in, browser.get(forgot), browser.post(forgot, {"account": "ann"})]
    assert {page["Cross-Origin-Opener-Policy"] for page in pages} == {"unsafe-none"}
    again = html.unescape(re.search(r'href="(/account/sign-in[^"]*)"', pages[-1].text)[1])
    assert browser.post(again, {"username": "ann", "password": PASSWORD})["Location"] == app.link()


def test_only_a_code_with_s256_can_be_asked_for(app, ann):
    browser = browser_of(ann)
    for change, code in [
        ({"code_challenge": ""}, "invalid_request"),
        ({"code_challenge": "x" * 200}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": ""}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"response_type": "code token"}, "unauthorized_client"),
        ({"scope": "play admin"}, "invalid_scope"),
    ]:
        answer = told(browser.post(app.link(**change), {"allow": "1"}))
        assert (answer["error"], answer["state"]) == (code, "a b&c"), change
        assert Client().get(app.link(**change)).status_code == 400
    for grant in ("password", "implicit", "client_credentials", ""):
        answer = app.post("token", grant_type=grant, username="ann", password=PASSWORD)
        assert error(answer) == "unsupported_grant_type"


def test_nobody_is_sent_to_an_address_that_was_not_registered(app, ann):
    browser = browser_of(ann)
    others = (f"{BACK}/x", f"{BACK}?x", "https://example.com/back", "https://[", "é\n")
    links = [app.link(redirect_uri=uri) for uri in (*others, "https://dice.example.com:99999/")]
    for link in (*links, app.link(client_id="x"), f"{app.link()}&redirect_uri={BACK}"):
        for answer in (browser.get(link), browser.post(link, {"allow": "1"})):
            assert (answer.status_code, answer.get("Location")) == (400, None), link


def test_a_code_works_once_briefly_and_for_its_own_app_and_verifier(app, ann, bo, clock):
    code, late = app.code_for(ann), app.code_for(ann)
    assert error(app.redeem(code, code_verifier="w" * 43)) == "invalid_grant"
    assert error(app.redeem(code, code_verifier="")) == "invalid_request"
    assert error(app.redeem(code, redirect_uri=f"{BACK}/x")) == "invalid_request"
    assert error(App(bo).redeem(code)) == "invalid_grant"
    ok(app.redeem(code))
    assert error(app.redeem(code)) == "invalid_grant"
    clock.skip(seconds=61)
    assert error(app.redeem(late)) == "invalid_grant"


def test_the_token_route_reads_json_and_a_basic_header_and_names_faults(app, ann):
    sent = {"grant_type": "authorization_code", "code": app.code_for(ann)}
    sent |= {"code_verifier": VERIFIER, "redirect_uri": BACK}
    basic = {"Authorization": f"Basic {base64.b64encode(f'{app.id}:'.encode()).decode()}"}
    for name in (*sent, "client_id"):
        for value in (4, [], "\0", "\ud800", "é" * 500):
            body = sent | {name: value}
            answer = Client().post("/oauth/token", body, "application/json", headers=basic)
            assert answer.status_code in (400, 401), (name, value)
            assert answer.json()["error_description"]
    ok(Client().post("/oauth/token", sent, "application/json", headers=basic))


def test_a_refresh_rotates_and_a_reuse_ends_that_sign_in_alone(app, ann):
    first, other = app.tokens_for(ann), app.tokens_for(ann)
    second = ok(app.refresh(first))
    refused(bearer(first).get("/me"), 401, "not_authenticated")
    ok(bearer(second).get("/me"))
    assert error(app.refresh(first)) == "invalid_grant"
    refused(bearer(second).get("/me"), 401, "not_authenticated")
    assert error(app.refresh(second)) == "invalid_grant"
    ok(bearer(other).get("/me"))


def test_a_replayed_code_ends_the_tokens_that_it_gave_and_no_others(app, ann):
    other, code = app.tokens_for(ann), app.code_for(ann)
    refreshed = ok(app.refresh(ok(app.redeem(code))))
    assert error(app.redeem(code)) == "invalid_grant"
    refused(bearer(refreshed).get("/me"), 401, "not_authenticated")
    assert error(app.refresh(refreshed)) == "invalid_grant"
    ok(bearer(other).get("/me"))


def test_a_refresh_can_narrow_one_token_but_never_the_grant_nor_widen_it(app, ann):
    tokens = ok(app.refresh(app.tokens_for(ann, scope="read play"), scope="read"))
    refused(bearer(tokens).post("/games"), 403, "insufficient_scope")
    assert ann.everything("/me/apps")[0]["scopes"] == ["read", "play"]
    assert error(app.refresh(tokens, scope="read account")) == "invalid_scope"
    assert ok(app.refresh(tokens))["scope"] == "read play"
    assert app.tokens_for(ann, scope="")["scope"] == "read"


def test_a_ticket_lasts_only_while_its_app_keeps_refreshing(app, ann, anyone, clock):
    tokens = app.tokens_for(ann)
    stream = f"/me/stream?ticket={ok(bearer(tokens).post('/me/stream-tickets'), 201)['ticket']}"
    clock.skip(minutes=61)
    for answer in (bearer(tokens).get("/me"), anyone.get(stream)):
        assert "expired" in refused(answer, 401, "not_authenticated")["detail"]
    tokens = ok(app.refresh(tokens))
    assert anyone.get(stream).status_code == 200
    clock.skip(days=91)
    assert error(app.refresh(tokens)) == "invalid_grant"
    next(job for job in JOBS if job.name == "expire_tokens").run()
    assert not RefreshToken.objects.exists()


def reset_password(ann):
    token = links.RESET.url_for(Account.objects.get(id=ann.id))
    return ann.post("/password-resets/complete", {"token": token, "password": PASSWORD * 2})


ENDINGS = {
    "access token": lambda app, tokens, **_: app.post("revoke", token=tokens["access_token"]),
    "refresh token": lambda app, tokens, **_: app.post("revoke", token=tokens["refresh_token"]),
    "player revokes": lambda app, ann, **_: ann.delete(f"/me/apps/{app.id}"),
    "app deleted": lambda app, cy, **_: cy.delete(f"/apps/{app.id}"),
    "password change": lambda ann, **_: ann.post(
        "/me/password", {"password": PASSWORD * 2, "current_password": PASSWORD}
    ),
    "password reset": lambda ann, **_: reset_password(ann),
    "player closes": lambda ann, **_: ann.delete("/me", {"password": PASSWORD}),
    "owner closes": lambda cy, **_: cy.delete("/me", {"password": PASSWORD}),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_kills_tokens_tickets_and_streams(app, ann, cy, anyone, monkeypatch, ending):
    tokens = app.tokens_for(ann)
    ticket = ok(bearer(tokens).post("/me/stream-tickets"), 201)["ticket"]
    waiting = bearer(tokens).get("/me/stream").wait
    tokens = ok(app.refresh(tokens))
    assert waiting.feed.read() == b""
    woken = set()
    monkeypatch.setattr(wakeups, "publish", lambda *topics: woken.update(topics))
    assert ENDINGS[ending](app=app, tokens=tokens, ann=ann, cy=cy).status_code in (200, 204)
    assert woken & set(waiting.topics)
    with pytest.raises(Problem):
        waiting.feed.read()
    refused(bearer(tokens).get("/me"), 401, "not_authenticated")
    refused(anyone.get(f"/me/stream?ticket={ticket}"), 401, "not_authenticated")
    assert app.refresh(tokens).status_code in (400, 401)


@pytest.mark.parametrize(
    "ending", ["player revokes", "app deleted", "password change", "owner closes"]
)
def test_an_ending_removes_the_webhooks_that_the_app_added(app, ann, cy, dns, ending):
    dns["bot.example"] = ["93.184.216.34"]
    hook = {"url": "https://bot.example/"}
    own = ok(ann.post("/me/webhooks", hook), 201)
    ok(bearer(app.tokens_for(ann, scope="account")).post("/me/webhooks", hook), 201)
    assert ENDINGS[ending](app=app, ann=ann, cy=cy).status_code in (200, 204)
    kept = [] if ending == "password change" else [own["id"]]
    assert [left["id"] for left in ann.everything("/me/webhooks")] == kept


def test_a_password_change_also_ends_unspent_codes_and_cookies(app, ann):
    code, browser = app.code_for(ann), browser_of(ann)
    ok(ENDINGS["password change"](ann=ann))
    assert error(app.redeem(code)) == "invalid_grant"
    assert browser.get("/account/apps").status_code == 302


def test_suspension_stops_an_app(app, ann):
    tokens, code = app.tokens_for(ann), app.code_for(ann)
    Account.objects.filter(id=ann.id).update(is_active=False)
    refused(bearer(tokens).get("/me"), 403, "suspended")
    assert error(app.refresh(tokens)) == error(app.redeem(code)) == "invalid_grant"


def test_a_rate_limited_refresh_leaves_its_token_good(app, ann, limited):
    limited.RATES["app_token"] = limited.RATES["app_token"]._replace(burst=2)
    tokens = app.tokens_for(ann)
    answer = app.refresh(tokens)
    assert (error(answer, 429), "Retry-After" in answer) == ("temporarily_unavailable", True)
    limited.RATE_LIMITS = False
    ok(app.refresh(tokens))


def test_no_token_is_stored_or_open_to_staff(app, ann):
    tokens = app.tokens_for(ann)
    models = list(apps.get_app_config("oauth2_provider").get_models())
    stored = repr([list(model.objects.values()) for model in models])
    assert app.id in stored
    assert tokens["access_token"] not in stored and tokens["refresh_token"] not in stored
    assert not any(map(admin.site.is_registered, models))


def test_either_kind_of_token_costs_one_query(app, ann, django_assert_num_queries):
    for player in (ann, bearer(app.tokens_for(ann))):
        ok(player.get("/me"))
        with django_assert_num_queries(1):
            ok(player.get("/me"))


def test_a_cookie_does_not_open_the_api(ann):
    refused(browser_of(ann).get(f"{PREFIX}/me"), 401, "not_authenticated")
