"""Registering, signing in, tokens, and the caller's own account."""

import hashlib
import unicodedata

import pytest
from django.test import Client

from liarsdice_server import settings as product
from players import models
from tests.support.clients import PASSWORD, Player, ok, refused

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "another long phrase"
SPELLINGS = [
    ("ann", "ANN"),
    ("ann", "  ann\t"),
    ("ann", "\uff41\uff4e\uff4e"),
    ("Zo\u00eb", "zoe\u0308"),
    ("Stra\u00dfe", "STRASSE"),
    ("Борис", "БОРИС"),
]


def register(username, password=PASSWORD, **fields):
    return Player().post("/players", {"username": username, "password": password, **fields})


def sign_in(username, password=PASSWORD, **fields):
    return Player().post("/tokens", {"username": username, "password": password, **fields})


def second_device(player, **fields):
    return Player().signed_in(ok(sign_in(player.username, **fields), 201))


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def test_registering_gives_a_token_that_works():
    welcome = ok(register("Ann", email="ann@example.com"), 201)
    me = ok(Player(token=welcome["token"]).get("/me"))
    assert welcome["player"] == {
        "id": me["id"],
        "username": "Ann",
        "kind": "person",
        "automated": False,
    }
    assert me["email"] == "ann@example.com"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("username", name) for name in ("a", "a" * 33, "a b", "<b>", "...", "Deleted", None)),
        ("username", "ann\u200b"),
        ("username", "ann\u3164"),
        ("password", "7 chars"),
        ("password", "p" * 257),
        ("password", decomposed("é" * 7)),
        ("email", "not an address"),
        ("is_staff", True),
    ],
)
def test_a_bad_registration_names_its_field_and_makes_nobody(field, value):
    answer = register(**{"username": "ann", field: value})
    assert list(refused(answer, 400, "invalid_request")["errors"]) == [field]
    assert not models.Player.objects.exists()
    ok(register("ann"), 201)


@pytest.mark.parametrize(("first", "second"), SPELLINGS)
def test_a_name_is_the_same_in_any_case_or_unicode_form(first, second):
    player = ok(register(first), 201)["player"]
    refused(register(second), 409, "username_taken")
    assert ok(sign_in(second), 201)["player"] == player


def test_a_name_is_not_reused_once_its_account_is_gone(ann):
    models.Player.objects.filter(id=ann.id).delete()
    refused(register("ann"), 409, "username_taken")


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(ann):
    wrong = refused(sign_in("ann", NEW_PASSWORD), 401, "not_authenticated")
    assert refused(sign_in("nobody"), 401, "not_authenticated") == wrong


def test_passwords_are_stored_as_salted_argon2id(settings):
    settings.PASSWORD_HASHERS = product.PASSWORD_HASHERS
    ok(register("ann"), 201)
    ok(register("bo"), 201)
    stored = set(models.Player.objects.values_list("password", flat=True))
    assert len(stored) == 2
    assert all(each.startswith("argon2$argon2id$") for each in stored)
    ok(sign_in("ann"), 201)
    refused(sign_in("ann", PASSWORD + " "), 401, "not_authenticated")


@pytest.mark.parametrize("password", ["crème brûlée", "é" * 256], ids=["short", "longest"])
def test_a_password_works_however_its_accents_are_composed(settings, password):
    settings.PASSWORD_HASHERS = product.PASSWORD_HASHERS
    ok(register("ann", password), 201)
    ok(sign_in("ann", decomposed(password)), 201)
    assert models.Player.objects.get().check_password(decomposed(password))


def test_only_a_hash_of_a_token_is_kept(ann):
    [row] = models.Token.objects.values()
    assert row["digest"] == hashlib.sha256(ann.token.encode()).hexdigest()
    assert ann.token not in str(row) + str(ok(ann.get("/tokens")))
    refused(Player(token=row["digest"]).get("/me"), 401, "not_authenticated")


def test_a_token_outlasts_a_long_game(ann, clock):
    clock.skip(days=1000)
    assert ok(ann.get("/me"))["id"] == ann.id


def test_revoking_a_token_ends_that_token_alone(ann, bo):
    laptop = second_device(ann, name="laptop")
    listed = ann.everything("/tokens?limit=1")
    assert [(each["name"], each["current"]) for each in listed] == [("laptop", False), ("", True)]
    path = f"/tokens/{listed[0]['id']}"

    refused(bo.delete(path), 404, "not_found")
    ok(laptop.get("/me"))
    ok(ann.delete(path), 204)
    refused(laptop.get("/me"), 401, "not_authenticated")
    refused(ann.delete(path), 404, "not_found")


@pytest.mark.parametrize("header", ["", "Bearer", "Basic {}", "{}", "Bearer {}x", "Bearer é"])
def test_anything_but_a_bearer_token_is_not_signed_in(ann, header):
    answer = ann.get("/me", headers={"Authorization": header.format(ann.token)})
    refused(answer, 401, "not_authenticated")


def test_a_new_password_revokes_the_players_other_tokens(ann, bo):
    laptop = second_device(ann)
    ok(ann.post("/me/password", {"password": NEW_PASSWORD, "current_password": PASSWORD}))
    ok(ann.get("/me"))
    ok(bo.get("/me"))
    refused(laptop.get("/me"), 401, "not_authenticated")
    refused(sign_in("ann"), 401, "not_authenticated")
    ok(sign_in("ann", NEW_PASSWORD), 201)


@pytest.mark.parametrize(
    ("proof", "status", "code"),
    [({}, 400, "invalid_request"), ({"current_password": "a guess"}, 403, "forbidden")],
)
def test_a_new_password_needs_the_current_one(ann, proof, status, code):
    laptop = second_device(ann)
    answer = ann.post("/me/password", {"password": NEW_PASSWORD, **proof})
    assert list(refused(answer, status, code)["errors"]) == ["current_password"]
    ok(laptop.get("/me"))
    ok(sign_in("ann"), 201)


@pytest.mark.parametrize("nothing", [None, ""])
def test_an_email_can_be_set_kept_and_removed(ann, nothing):
    ok(ann.patch("/me", {"email": " ann@example.com "}))
    assert ok(ann.patch("/me", {}))["email"] == "ann@example.com"
    ok(ann.patch("/me", {"email": nothing}))
    assert ok(ann.get("/me"))["email"] is None


@pytest.mark.parametrize("change", [{"email": "a@b.c\nBcc: d"}, {"kind": "bot"}, {"is_staff": 1}])
def test_a_bad_account_change_changes_nothing(ann, change):
    before = ok(ann.get("/me"))
    problem = refused(ann.patch("/me", change), 400, "invalid_request")
    assert problem["errors"].keys() == change.keys()
    assert ok(ann.get("/me")) == before


def test_a_suspended_player_is_shut_out_until_restored(ann):
    account = models.Player.objects.filter(id=ann.id)
    account.update(is_active=False)
    refused(ann.get("/me"), 403, "suspended")
    refused(ann.post("/games"), 403, "suspended")
    refused(sign_in("ann"), 403, "suspended")
    refused(sign_in("ann", NEW_PASSWORD), 401, "not_authenticated")
    account.update(is_active=True)
    ok(ann.get("/me"))


def test_a_session_cookie_does_not_sign_in_to_the_api(ann):
    browser = Client()
    assert browser.login(username="ann", password=PASSWORD)
    refused(browser.get("/api/v1/me"), 401, "not_authenticated")
