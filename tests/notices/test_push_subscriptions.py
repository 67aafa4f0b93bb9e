"""Subscribing a browser to push, and every way in which that ends."""

import base64

import pytest

from notices.models import PushSubscription
from players.pages import cookies
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import browser_of
from tests.support.push_service import Browser, decode, encode

PATH = "/me/push-subscriptions"
SWITCHES = ["turns", "reminders", "starts", "results", "invitations", "rematches", "matches"]


def browser(**changes):
    return Browser("https://push.example", None).to_json() | changes


def endpoints(player):
    return [row["endpoint"] for row in player.everything(PATH)]


def signed_in_again(player):
    secret = ok(Player().post("/tokens", {"username": player.username, "password": PASSWORD}), 201)
    return Player(token=secret["token"])


def test_anyone_gets_the_same_key_of_65_bytes(anyone, ann):
    key = ok(anyone.get("/push-key"))["public_key"]
    assert len(decode(key)) == 65
    assert ok(ann.get("/push-key")) == {"public_key": key}


def test_a_guest_subscribes_lists_and_unsubscribes(anyone, bo):
    guest, given = anyone.signed_in(ok(anyone.post("/guests"), 201)), browser()
    made = ok(guest.post(PATH, given), 201)
    assert guest.everything(PATH) == [made]
    assert (made["endpoint"], made["current"]) == (given["endpoint"], True)
    refused(bo.delete(f"{PATH}/{made['id']}"), 404, "not_found")
    ok(guest.delete(f"{PATH}/{made['id']}"), 204)
    assert endpoints(guest) == []


def test_the_same_endpoint_keeps_its_id_and_takes_the_new_keys(ann):
    first = browser()
    second = browser(endpoint=first["endpoint"], expirationTime=1893456000000)
    assert ok(ann.post(PATH, first), 201) == ok(ann.post(PATH, second), 201)
    assert PushSubscription.objects.values("p256dh", "auth").get() == second["keys"]


def test_an_endpoint_belongs_to_whoever_gave_it_last(ann, bo):
    given = browser()
    assert ok(ann.post(PATH, given), 201)["id"] != ok(bo.post(PATH, given), 201)["id"]
    assert (endpoints(ann), endpoints(bo)) == ([], [given["endpoint"]])


def test_keys_are_read_in_either_base64(ann):
    given = browser()
    padded = {
        name: f" {base64.b64encode(decode(key)).decode()}\n" for name, key in given["keys"].items()
    }
    ok(ann.post(PATH, given | {"keys": padded}), 201)
    assert PushSubscription.objects.values("p256dh", "auth").get() == given["keys"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("p256dh", encode(b"\4" + bytes(64))),
        ("p256dh", encode(bytes(10))),
        ("p256dh", "not a key é"),
        ("p256dh", 7),
        ("auth", encode(bytes(15))),
        ("auth", "A"),
        ("auth", None),
    ],
)
def test_a_bad_key_is_named(ann, name, key):
    given = browser()
    given["keys"][name] = key
    assert list(refused(ann.post(PATH, given), 400, "invalid_request")["errors"]) == [
        f"keys.{name}"
    ]


@pytest.mark.parametrize(
    ("endpoint", "cause"),
    [
        ("https://127.0.0.1/x", "public address"),
        ("https://inside.example/x", "public address"),
        ("http://push.example/x", "https"),
        ("push.example/x", "full http"),
        ("https://push.example/" + "é" * 1000, "2000"),
    ],
)
def test_a_bad_endpoint_is_named(ann, dns, endpoint, cause):
    dns["inside.example"] = ["127.0.0.1"]
    problem = refused(ann.post(PATH, browser(endpoint=endpoint)), 400, "invalid_request")
    assert cause in problem["errors"]["endpoint"][0]


def test_at_the_cap_only_a_known_browser_can_subscribe(ann, limited):
    limited.QUOTAS["push_subscriptions"] = 1
    ok(ann.post(PATH, known := browser()), 201)
    assert "at most 1" in refused(ann.post(PATH, browser()), 409, "quota_reached")["detail"]
    ok(ann.post(PATH, known), 201)


def test_revoking_a_token_ends_only_its_own_subscription(ann):
    phone, kept = signed_in_again(ann), browser()
    ok(ann.post(PATH, kept), 201)
    ok(phone.post(PATH, browser()), 201)
    [token] = [row for row in phone.everything("/tokens") if row["current"]]
    ok(phone.delete(f"/tokens/{token['id']}"), 204)
    assert PushSubscription.objects.get().endpoint == kept["endpoint"]


def test_signing_a_browser_out_ends_its_subscription(ann):
    page = browser_of(ann)
    ok(Player(token=page.cookies[cookies.SECRET].value).post(PATH, browser()), 201)
    page.post("/account/sign-out")
    assert not PushSubscription.objects.exists()


def test_a_new_password_ends_the_subscriptions_of_other_sign_ins(ann):
    ok(signed_in_again(ann).post(PATH, browser()), 201)
    ok(ann.post(PATH, kept := browser()), 201)
    ok(ann.post("/me/password", {"password": "another phrase", "current_password": PASSWORD}))
    assert PushSubscription.objects.get().endpoint == kept["endpoint"]


def test_each_switch_is_set_alone_and_for_one_channel(ann):
    on = dict.fromkeys(SWITCHES, True)
    assert [ok(ann.get("/me"))[channel] for channel in ("mail", "push")] == [on, on]
    ok(ann.patch("/me", {"push": {"turns": False}, "mail": {"results": False}}))
    account = ok(ann.patch("/me", {"push": {"matches": False}}))
    assert account["push"] == on | {"turns": False, "matches": False}
    assert account["mail"] == on | {"results": False}
