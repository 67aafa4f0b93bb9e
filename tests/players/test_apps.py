"""Registering and listing apps, by API and on the account pages."""

from urllib.parse import urlencode

from django.test import Client

from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import BACK, App, bearer, browser_of


def test_a_redirect_is_https_loopback_or_a_private_scheme(ann):
    good = [BACK, "http://localhost:3000/", "http://127.0.0.1/a?b=c", "com.example.dice://back"]
    app = ok(ann.post("/apps", {"name": " A ", "redirect_uris": "\r\n".join(good * 2)}), 201)
    assert (app["name"], app["redirect_uris"]) == ("A", good)
    for bad in (
        "http://example.com/",
        "http://localhost.example.com/",
        "https://ann@example.com/",
        "https://*.example.com/",
        "https://example.com:99999/",
        "https:/back",
        f"{BACK}#top",
        f"{BACK} http://example.com/",
        f"{BACK}\nhttp://example.com/",
        "javascript:alert(1)",
        "data:text/html,x",
        "file:///tmp/x",
        "example.com:8000/back",
        "/back",
        "",
    ):
        answer = ann.post("/apps", {"name": "A", "redirect_uris": [bad]})
        assert list(refused(answer, 400, "invalid_request")["errors"]) == ["redirect_uris"], bad


def test_apps_are_their_owners_alone_within_a_quota(ann, bo, anyone, limited):
    limited.QUOTAS["apps"] = 2
    first, second = App(ann), App(ann)
    another = {"name": "A", "redirect_uris": [BACK]}
    refused(ann.post("/apps", another), 409, "quota_reached")
    refused(
        Player().signed_in(ok(anyone.post("/guests"), 201)).post("/apps", another), 403, "forbidden"
    )
    assert [app["client_id"] for app in ann.everything("/apps?limit=1")] == [second.id, first.id]
    assert bo.everything("/apps") == []
    refused(bo.delete(f"/apps/{first.id}"), 404, "not_found")
    ok(ann.delete(f"/apps/{first.id}"), 204)
    ok(ann.post("/apps", another), 201)


def test_a_player_sees_and_revokes_only_their_own_consent(ann, bo, cy):
    app = App(cy)
    app.tokens_for(ann), app.tokens_for(ann, scope="account")
    others = app.tokens_for(bo, scope="read")
    [listed] = ann.everything("/me/apps")
    assert (listed["id"], listed["scopes"]) == (app.id, ["play", "account"])
    assert ok(ann.get("/me/export"))["authorized_apps"] == [listed]
    assert ok(cy.get("/me/export"))["apps"] == cy.everything("/apps") != []
    ok(ann.delete(f"/me/apps/{app.id}"), 204)
    refused(ann.delete(f"/me/apps/{app.id}"), 404, "not_found")
    assert ann.everything("/me/apps") == []
    ok(bearer(others).get("/me"))


def test_the_page_registers_revokes_and_deletes_and_keeps_names_as_text(ann):
    browser, page = browser_of(ann), "/account/apps"
    faulty = browser.post(page, {"name": "<i>A", "redirect_uris": "http://example.com/"})
    assert (faulty.status_code, "Use https" in faulty.text) == (400, True)
    app = App(ann, name="<i>A")
    tokens = app.tokens_for(ann)
    for shown in (faulty, browser.get(page), browser.get(app.link())):
        assert "&lt;i&gt;A" in shown.text and "<i>" not in shown.text
    assert browser.post(page, {"revoke": app.id}).status_code == 302
    refused(bearer(tokens).get("/me"), 401, "not_authenticated")
    assert browser.post(page, {"delete": "nonsense"}).status_code == 404
    browser.post(page, {"delete": app.id})
    browser.post(page, {"name": "B", "redirect_uris": BACK})
    assert [each["name"] for each in ann.everything("/apps")] == ["B"]


def test_signing_in_leads_on_only_within_this_server(ann):
    sent = {"username": " ANN ", "password": PASSWORD}
    for wanted in ("/docs", "//example.com", "/\\example.com", BACK, "/a\r\nb"):
        answer = Client().post(f"/account/sign-in?{urlencode({'next': wanted})}", sent)
        assert answer["Location"] == ("/docs" if wanted == "/docs" else "/")


def test_the_page_and_the_api_share_one_limit_on_guesses(ann, limited):
    wrong = {"username": "ann", "password": "not the password"}
    statuses = [Client().post("/account/sign-in", wrong).status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    refused(ann.post("/tokens", wrong), 429, "rate_limited")


def test_registering_signs_in_until_signing_out(ann):
    browser = Client()
    for name, password, status in [
        ("Ann", PASSWORD, 409),
        ("bo", "short", 400),
        ("b\0o", PASSWORD, 400),
        ("bo", PASSWORD, 302),
    ]:
        sent = {"username": name, "password": password}
        assert browser.post("/account/register", sent).status_code == status
    browser.get("/account/sign-out")
    assert browser.get("/account/apps").status_code == 200
    browser.post("/account/sign-out")
    assert browser.get("/account/apps").status_code == 302
