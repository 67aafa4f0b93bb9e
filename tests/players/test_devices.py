"""A device with no browser gets tokens only when a player confirms its code."""

from datetime import timedelta

import pytest
from django.test import Client
from oauth2_provider.models import DeviceGrant

from liarsdice_server import timekeeping
from liarsdice_server.config.environment import Rate
from players.models import Player as Account
from players.services import closing, devices, tokens
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import App, bearer, browser_of


class Device(App):
    def __init__(self, client_id=devices.TERMINAL_ID, scope="play"):
        self.id = client_id
        self.codes = ok(self.post("device", scope=scope))
        self.page = self.codes["verification_uri_complete"]

    def poll(self, **changes):
        fields = {"grant_type": devices.GRANT_TYPE, "device_code": self.codes["device_code"]}
        return self.post("token", **fields | changes)

    def refusal(self, **changes):
        return ok(self.poll(**changes), 400)["error"]

    def answer(self, browser, word="allow"):
        assert browser.post(self.page, {word: "1"}).status_code == 302


@pytest.fixture
def device(db):
    return Device()


def test_a_confirmed_code_gives_one_sign_in_that_can_be_refreshed_and_revoked(device, ann):
    browser = browser_of(ann)
    assert Client().get(device.page)["Location"].startswith("/account/sign-in?next=")
    shown = browser.get(device.page).text
    assert "Any program can say so" in shown
    assert "See your dice" in shown
    assert device.refusal() == "authorization_pending"
    device.answer(browser)
    granted = ok(device.poll(scope="account"))
    assert granted["scope"] == "play"
    assert device.refusal() == "invalid_grant"
    renewed = bearer(ok(device.refresh(granted)))
    assert ok(renewed.get("/me"))["username"] == ann.username
    [listed] = ok(ann.get("/me/apps"))["results"]
    assert (listed["owner"]["kind"], listed["scopes"]) == ("server", ["play"])
    browser.post("/account/apps", {"revoke": listed["id"]})
    refused(renewed.get("/me"), 401, "not_authenticated")


def test_any_app_may_ask_but_spends_only_its_own_codes(device, ann, cy):
    own, browser = Device(App(cy).id), browser_of(ann)
    assert "Pocket Dice" in browser.get(own.page).text
    own.answer(browser)
    assert own.refusal(client_id=device.id) == "invalid_grant"
    assert ok(own.refresh(ok(own.poll())))["scope"] == "play"


def test_a_guest_can_sign_a_device_in_and_out_but_it_cannot_take_the_account(db):
    device = Device(scope="play account")
    guest, browser = ok(Player().post("/guests", {}), 201), Client()
    browser.cookies["liarsdice_token"] = guest["token"]
    device.answer(browser)
    signed_in = bearer(ok(device.poll()))
    assert ok(signed_in.get("/me"))["kind"] == "guest"
    refused(signed_in.delete("/me"), 403, "insufficient_scope")
    refused(signed_in.post("/me/password", {"password": PASSWORD}), 403, "insufficient_scope")
    assert "terminal game" in browser.get("/account/apps").text
    browser.post("/account/apps", {"revoke": device.id})
    refused(signed_in.get("/me"), 401, "not_authenticated")


def test_a_code_is_read_as_people_type_it(device, ann):
    code, browser = device.codes["user_code"], browser_of(ann)
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code)
    for typed in (code.lower(), code.replace("-", ""), f" {code.replace('-', ' ')} ", wide):
        assert code in browser.get(devices.PAGE, {"user_code": typed}).text


def test_a_hasty_device_is_slowed_and_a_no_is_final(device, ann):
    assert [device.refusal(), device.refusal()] == ["authorization_pending", "slow_down"]
    DeviceGrant.objects.update(last_checked=timekeeping.now() - timedelta(seconds=10))
    assert device.refusal() == "authorization_pending"
    device.answer(browser_of(ann), "deny")
    assert browser_of(ann).post(device.page, {"allow": "1"}).status_code == 400
    assert device.refusal() == "access_denied"


def test_a_code_expires_and_is_forgotten(device, ann):
    DeviceGrant.objects.update(expires=timekeeping.now() - timedelta(hours=1))
    assert device.refusal() == "expired_token"
    assert browser_of(ann).get(device.page).status_code == 400
    tokens.forget_expired()
    assert not DeviceGrant.objects.exists()


def test_a_new_password_or_erasure_ends_a_code_that_is_not_yet_spent(device, ann, cy):
    other = Device()
    device.answer(browser_of(ann))
    other.answer(browser_of(cy))
    ok(ann.post("/me/password", {"password": "a newer phrase", "current_password": PASSWORD}))
    closing.erase(Account.objects.named(cy.username))
    assert device.refusal() == other.refusal() == "invalid_grant"


def test_guessing_and_asking_for_codes_are_limited(device, ann, limited):
    browser, once = browser_of(ann), Rate(1, 3600)
    limited.RATES |= {"device_code": once, "wrong_device_code": once}
    pages = [device.page, device.page, f"{devices.PAGE}?user_code=AAAA", device.page]
    assert [browser.get(page).status_code for page in pages] == [200, 200, 400, 429]
    assert [device.post("device").status_code for _ in range(2)] == [200, 429]


def test_a_faulty_request_is_told_why_from_any_origin(device):
    metadata = ok(Client().get("/.well-known/oauth-authorization-server"))
    asked = Client().post(metadata["device_authorization_endpoint"], HTTP_ORIGIN="https://a.test")
    assert asked["Access-Control-Allow-Origin"] == "*"
    for client_id in ("", "nobody", "a\0b"):
        assert device.post("device", client_id=client_id).status_code in (400, 401)
        assert device.refusal(client_id=client_id) in ("invalid_request", "invalid_grant")
    assert ok(device.post("device", scope="app"), 400)["error"] == "invalid_scope"
    assert device.refusal(device_code="") == "invalid_request"
