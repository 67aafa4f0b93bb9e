"""Getting into the admin: passwords, their limits, and the second step."""

import re
import time

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from liarsdice_server.config.environment import Rate
from players.models import AuditEntry
from tests.support.clients import PASSWORD, ok, refused
from tests.support.operators import code_for, operator
from tests.support.routes import routes

TWO_STEP = "/admin/two-step/"
NEW_PASSWORD = {"new_password1": "another long phrase", "new_password2": "another long phrase"}


@pytest.fixture
def desk(ann):
    return operator("administrator", "ann")


@pytest.fixture
def key(desk):
    return enrol(desk)


def start(client):
    page = client.post(TWO_STEP, {"step": "set-up", "password": PASSWORD}, follow=True)
    return re.search(r'id="key"[^>]*>([^<]+)', page.text)[1]


def enrol(client):
    key = start(client)
    assert client.post(TWO_STEP, {"step": "turn-on", "code": code_for(key)}).status_code == 302
    return key


def sign_in(at="/admin/login/"):
    client = Client()
    assert client.post(at, {"username": "ann", "password": PASSWORD}).status_code == 302
    return client


def verify(client, code):
    return client.post(TWO_STEP, {"step": "verify", "code": code})


def is_in(client):
    return client.get("/admin/password_change/").status_code == 200


def test_wrong_passwords_at_the_form_are_limited(desk, limited):
    limited.RATES["wrong_password"] = Rate(2, 86400)
    client = Client()
    for password, slowed in (("a", False), ("b", False), (PASSWORD, True)):
        page = client.post("/admin/login/", {"username": "ann", "password": password})
        assert ("Slow down" in page.text) == slowed
    assert not is_in(client)


def test_a_key_counts_only_once_it_is_confirmed(desk):
    assert "not your current" in desk.post(TWO_STEP, {"step": "set-up", "password": "x"}).text
    key = start(desk)
    assert "wrong or used" in desk.post(TWO_STEP, {"step": "turn-on", "code": "abc"}).text
    elsewhere = sign_in()
    assert is_in(elsewhere)
    assert key not in elsewhere.get(TWO_STEP).text


@pytest.mark.parametrize("door", ["/admin/login/", "/account/sign-in"])
@pytest.mark.slow
def test_no_admin_page_opens_without_the_code(key, door):
    client = sign_in(door)
    for route in routes():
        if route.template.startswith("/admin/") and route.template != "/admin/logout/":
            values = {name: ["games"] for name in route.parameters}
            page = client.get(route.paths(values)[0], follow=True)
            assert page.request["PATH_INFO"] == TWO_STEP, route.template
            assert key not in page.text
    assert "/login/" in client.post("/admin/act/pause_clocks/", {"reason": "Why not"}).url
    code = code_for(key, 1)
    verify(client, f" {code[:3]} {code[3:]} ")
    assert is_in(client)


def test_enrolling_shuts_out_sessions_that_were_open(desk):
    earlier = sign_in()
    enrol(desk)
    assert (is_in(desk), is_in(earlier)) == (True, False)
    earlier.post("/admin/logout/")
    assert "/login/" in earlier.get(TWO_STEP).url


def test_a_code_works_once(key):
    code, first, second = code_for(key, 1), sign_in(), sign_in()
    verify(first, code)
    verify(second, code)
    assert (is_in(first), is_in(second)) == (True, False)


def test_a_code_typed_late_does_not_shift_the_next_check(desk, monkeypatch):
    key, now = start(desk), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    desk.post(TWO_STEP, {"step": "turn-on", "code": code_for(key, -1)})
    client = sign_in()
    assert not is_in(client)
    verify(client, code_for(key, 1))
    assert is_in(client)


def test_each_wrong_code_doubles_the_wait_in_every_session(key, clock):
    for wait in (1, 2, 4, 8, 16):
        assert "wrong or used" in verify(sign_in(), "wrong").text
        clock.skip(seconds=wait)
    verify(sign_in(), "wrong")
    clock.skip(seconds=16)
    client = sign_in()
    assert "Too many wrong codes" in verify(client, code_for(key, 1)).text
    clock.skip(seconds=16)
    verify(client, code_for(key, 1))
    assert is_in(client)


def test_removal_takes_a_code_that_was_meant_for_it(desk, key, clock):
    desk.post(TWO_STEP, {"step": "remove-authenticator", "code": "wrong"})
    clock.skip(seconds=1)
    verify(desk, code_for(key, 1))
    sign_in().post(TWO_STEP, {"step": "set-up", "password": PASSWORD})
    assert not is_in(sign_in())
    desk.post(TWO_STEP, {"step": "remove-authenticator", "code": code_for(key, 1)})
    assert is_in(sign_in())
    actions = AuditEntry.objects.order_by("id").values_list("action", flat=True)
    assert list(actions)[-2:] == ["enrol_totp", "remove_totp"]


def test_the_operator_can_require_enrolment(desk, settings):
    settings.ADMIN_REQUIRE_TOTP = True
    assert "This server requires it" in desk.get("/admin/", follow=True).text
    enrol(desk)
    assert is_in(desk)


def test_a_lost_phone_is_reset_from_the_command_line(key):
    call_command("reset_totp", "ann")
    assert is_in(sign_in())
    assert AuditEntry.objects.latest("id").action == "reset_totp"
    with pytest.raises(CommandError, match="no authenticator"):
        call_command("reset_totp", "ann")


def test_a_closed_account_keeps_no_key(ann, key):
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert not TOTPDevice.objects.exists()


def test_changing_ones_password_revokes_tokens_and_other_sessions(ann, desk):
    elsewhere = sign_in()
    desk.post("/admin/password_change/", {"old_password": "wrong", **NEW_PASSWORD})
    ok(ann.get("/me"))
    desk.post("/admin/password_change/", {"old_password": PASSWORD, **NEW_PASSWORD})
    refused(ann.get("/me"), 401, "not_authenticated")
    assert (is_in(desk), is_in(elsewhere)) == (True, False)
    ok(
        ann.post(
            "/tokens",
            {"username": "ann", "password": "another long phrase"},
            headers={"Authorization": ""},
        ),
        201,
    )


def test_guesses_at_the_old_password_are_limited(desk, limited):
    limited.RATES["wrong_password"] = Rate(1, 86400)
    form = {"old_password": "wrong", **NEW_PASSWORD}
    assert "not your current password" in desk.post("/admin/password_change/", form).text
    assert "Slow down" in desk.post("/admin/password_change/", form).text
