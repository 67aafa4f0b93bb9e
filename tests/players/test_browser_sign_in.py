"""A browser's one sign-in, as its cookies and the app's script see it."""

import re

import pytest
from django.test import Client

from players.models import Player as Account
from players.models import Token
from players.pages.cookies import MARK, SECRET
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import App, browser_of
from tests.support.operators import operator

SCRIPT = {"X-Requested-With": "app"}
NEW = "another long phrase"


def reconcile(browser, **stored):
    answer = browser.post("/account/session", stored, "application/json", headers=SCRIPT)
    return ok(answer)["session"]


def app_of(player):
    browser = Client()
    browser.session_id = reconcile(browser, token=player.token)["id"]
    return browser


def is_in(browser):
    return "Register an app" in browser.get("/account/apps").text


@pytest.fixture
def guest(anyone):
    return Player().signed_in(ok(anyone.post("/guests"), 201))


def test_the_app_and_the_pages_come_in_together(ann, bo):
    assert app_of(ann).get(App(bo).link()).status_code == 200
    token = reconcile(browser_of(bo))["token"]
    assert ok(Player(token=token).get("/me"))["username"] == "bo"


ENDINGS = {
    "the app": lambda ann, browser: reconcile(browser, leaving=browser.session_id),
    "the page": lambda ann, browser: browser.post("/account/sign-out"),
    "revoking": lambda ann, browser: ann.delete(f"/tokens/{browser.session_id}"),
    "closing": lambda ann, browser: ann.delete("/me", {"password": PASSWORD}),
    "an operator": lambda ann, browser: operator("moderator").post(
        f"/admin/act/revoke_tokens/{ann.id}/", {"reason": "Stolen"}
    ),
    "a new password": lambda ann, browser: Player(token=reconcile(browser_of(ann))["token"]).post(
        "/me/password", {"password": NEW, "current_password": PASSWORD}
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_they_go_out_together(ann, bo, ending):
    browser, copy = app_of(ann), Client()
    copy.cookies.load({name: morsel.value for name, morsel in browser.cookies.items()})
    assert is_in(copy)
    ENDINGS[ending](ann, browser)
    refused(ann.get("/me"), 401, "not_authenticated")
    assert copy.post(App(bo).link(), {"allow": "1"})["Location"].startswith("/account/sign-in")
    assert reconcile(copy, token=ann.token) is None


def test_changing_the_password_keeps_this_browser_in(ann):
    browser = app_of(ann)
    ok(ann.post("/me/password", {"password": NEW, "current_password": PASSWORD}))
    assert is_in(browser)


def test_deleting_the_mark_shuts_the_pages_and_the_next_visit_revokes_the_token(ann):
    browser = app_of(ann)
    del browser.cookies[MARK]
    assert not is_in(browser)
    assert reconcile(browser) is None
    refused(ann.get("/me"), 401, "not_authenticated")


def test_a_late_sign_out_spares_the_next_sign_in(ann, bo):
    browser = app_of(ann)
    del browser.cookies[MARK]
    browser.post("/account/sign-in", {"username": "bo", "password": PASSWORD})
    assert reconcile(browser, leaving=browser.session_id)["player"]["id"] == bo.id
    refused(ann.get("/me"), 401, "not_authenticated")


def test_a_session_cookie_of_the_first_release_opens_nothing(ann, bo):
    browser = Client()
    browser.force_login(Account.objects.named("ann"))
    assert not is_in(browser) and reconcile(browser) is None
    reconcile(browser, token=bo.token)
    assert "<bdi>bo</bdi>" in browser.get("/account/apps").text


def test_of_two_sign_ins_the_later_stands_unless_the_other_is_a_guest(ann, guest, bo, cy):
    assert reconcile(browser_of(bo), token=ann.token)["player"]["id"] == bo.id
    refused(ann.get("/me"), 401, "not_authenticated")
    assert reconcile(browser_of(cy), token=guest.token)["token"] == guest.token


def test_a_guest_is_kept_by_the_http_only_cookie_alone(guest):
    browser = app_of(guest)
    cookie = browser.cookies[SECRET]
    assert cookie["httponly"] and cookie["max-age"] > 365 * 86400
    del browser.cookies[MARK]
    assert reconcile(browser)["token"] == guest.token
    assert not is_in(browser)


@pytest.mark.parametrize(
    ("page", "name"), [("sign-in", "ann"), ("register", "di"), ("sign-out", "")]
)
def test_a_guest_is_given_up_only_after_a_warning(ann, guest, page, name):
    browser, page = app_of(guest), f"/account/{page}"
    sent = {"username": name, "password": PASSWORD}
    assert "lose that account" in browser.get(page).text
    assert browser.post(page, sent).status_code == 403
    ok(guest.get("/me"))
    assert browser.post(page, sent | {"leave_guest": guest.id}).status_code == 302
    refused(guest.get("/me"), 401, "not_authenticated")


def test_a_guest_who_sets_a_password_goes_back_to_the_app(guest, bo):
    browser, consent = app_of(guest), App(bo).link()
    sign_in = browser.get(consent, follow=True).text
    keep = re.search(r'href="(/account/keep[^"]+)"', sign_in)[1]
    assert guest.username in browser.get(keep).text
    assert browser.post(keep, {"username": "bo", "password": NEW}).status_code == 409
    for password in (NEW, "a second tap changes nothing"):
        assert browser.post(keep, {"username": "di", "password": password})["Location"] == consent
    assert "code=" in browser.post(consent, {"allow": "1"})["Location"]
    assert ok(guest.get("/me"))["kind"] == "person"
    ok(Player().post("/tokens", {"username": "di", "password": NEW}), 201)


def test_a_weaker_token_gets_no_cookie(ann, bo):
    delegated = App(bo).tokens_for(ann, scope="read play account")["access_token"]
    Token.objects.update(scopes="read account")
    assert [reconcile(Client(), token=token) for token in (ann.token, delegated)] == [None, None]


def test_the_api_takes_no_cookie(ann):
    assert app_of(ann).get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {},
        SCRIPT | {"Origin": "https://other.example"},
        SCRIPT | {"Origin": "null"},
        SCRIPT | {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_no_other_origin_can_read_or_plant_a_sign_in(ann, bo, headers):
    browser = app_of(ann)
    answer = browser.post("/account/session", {"token": bo.token}, headers=headers)
    assert (answer.status_code, answer.cookies) == (403, {})
    asking = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
    assert "Access-Control-Allow-Origin" not in browser.options("/account/session", headers=asking)


def test_the_dashboard_opens_to_a_password_only_and_shuts_with_the_browser(ann):
    operator("viewer", "ann")
    assert app_of(ann).get("/admin/").status_code == 302
    for end in (
        lambda browser, session: ann.delete(f"/tokens/{session['id']}"),
        lambda browser, session: reconcile(browser, leaving=session["id"]),
        lambda browser, session: browser.post("/admin/logout/"),
    ):
        browser = browser_of(ann)
        assert browser.get("/admin/").status_code == 200
        end(browser, reconcile(browser))
        assert (browser.get("/admin/").status_code, is_in(browser)) == (302, False)


@pytest.mark.parametrize("answer_lost", [False, True])
@pytest.mark.parametrize(("page", "name"), [("sign-in", "ann"), ("register", "di")])
def test_a_form_sent_twice_succeeds_twice(ann, page, name, answer_lost):
    browser, page = Client(enforce_csrf_checks=True), f"/account/{page}"
    csrf = browser.get(page).cookies["csrftoken"].value
    sent = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": csrf}
    assert browser.post(page, sent).status_code == 302
    if answer_lost:
        del browser.cookies[SECRET], browser.cookies[MARK]
    assert browser.post(page, sent).status_code == 302
    assert reconcile(browser)["player"]["username"] == name
    assert browser.post(page, sent | {"password": NEW}).status_code == 401
