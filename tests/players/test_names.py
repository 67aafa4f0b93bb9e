"""Look-alike names, names that claim an office, and changing a name."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from players import names, staff_names
from players.models import AuditEntry, NameClaim, Token
from players.models import Player as Account
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.operators import operator

pytestmark = pytest.mark.sqlite

# ruff: noqa: RUF001
ALIKE = [
    *(("captain", "cаptain"), ("captain", "CАPTAIN"), ("scope", "ѕсоре"), ("bob", "ВОВ")),
    *(("anna", "ΑΝΝΑ"), ("paypal", "paypaI"), ("paypal", "paypa1"), ("modern", "modem")),
    *(("BOB", "B0B"), ("Вера", "Bepa"), ("ロボ", "口ボ"), ("mike", "mіke"), ("ali", "alı")),
]
REAL = """
    Дмитрий Ольга Вера Мод Αλέξανδρος Σοφία Νίκη 李明 王芳 さくら 田中太郎 김민준 محمد فاطمة مشرف
    प्रिया अर्जुन Işık İbrahim Çağla Gökhan שרה สมชาย Nguyễn José Jose Zoë Ali Ian ann bo cy
    Badminton Padmini Modesto Abbot Talbot Botha Botond Robot Falstaff Stafford Modi Maud
    smooth_operator joe.root my-bot McDonald Master Teamster Hardy 1984
""".split()  # noqa: SIM905
CLAIMS = """
    admin Admin ADMIN аdmin ADMlN adm1n ádmin admin2 admin_ann ann.admin AnnAdmin a.d.m.i.n adminann
    theadmin administrator xXmoderatorXx m0derator mod mod7 Mod_Ann modteam staff 0fficial support
    system root Operator liarsdice Liars-Dice-Team bot bot1 easy-bot-1 Normal_bot_3 HardBot2
    master.bot stand-in Админ МОДЕРАТОР 管理员
""".split()  # noqa: SIM905


def guest(**fields):
    return Player().signed_in(ok(Player().post("/guests", fields), 201))


def released_account(username):
    """As the first release stored one, with no claim on how the name looks."""
    key = NameClaim.objects.create(key=names.key_of(username)).key
    return Account.objects.create(username=username, name_key=key)


def by_every_route(username):
    fields = {"username": username, "password": PASSWORD}
    return [
        Player().post("/players", fields).status_code,
        Player().post("/guests", {"username": username}).status_code,
        guest().patch("/me", {"username": username}).status_code,
        guest().post("/me/password", fields).status_code,
        Client().post("/account/register", fields).status_code,
    ]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_look_alikes_share_a_key(one, other):
    assert names.keys_of(one) & names.keys_of(other)


def test_real_and_numbered_names_are_all_free_together():
    numbered = [f"{stem}{n}" for stem in ("player", "guest-00") for n in range(1200)]
    held = set()
    for name in (*REAL, *numbered):
        names.validate(name)
        assert not staff_names.claims_office(name), name
        assert not held & names.keys_of(name), name
        held |= names.keys_of(name)


def test_names_that_claim_an_office_are_known():
    assert [name for name in CLAIMS if not staff_names.claims_office(name)] == []


def test_no_route_gives_out_a_look_alike_or_an_office(db):
    Player.registered("captain")
    assert by_every_route("cаptain") == [409] * 5
    assert by_every_route("admin") == by_every_route("dеleted") == [400] * 5


def test_an_operator_can_be_admin_and_keep_the_name(anyone, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", username="admin", interactive=False)
    sent = {"username": "admin", "password": PASSWORD}
    admin = Player().signed_in(ok(anyone.post("/tokens", sent), 201))
    assert ok(admin.patch("/me", {"username": "admin"}))["next_rename_at"] is None
    with pytest.raises(CommandError, match="looks too like"):
        call_command("createsuperuser", username="аdmin", interactive=False)


def test_existing_names_are_kept_and_protected(anyone):
    for name in ("cаptain", "сaptain", "Ѕcope"):
        released_account(name)
    migration = import_module("players.migrations.0006_claim_looks")
    migration.claim_looks(apps, SimpleNamespace(connection=connection))
    assert Account.objects.count() == 3
    for name in ("captain", "Scope"):
        refused(anyone.post("/guests", {"username": name}), 409, "username_taken")


def test_a_name_erased_before_looks_were_kept_is_protected(anyone):
    released_account("mike").delete()
    refused(anyone.post("/guests", {"username": "mіke"}), 409, "username_taken")


def test_a_name_changes_once_in_thirty_days_and_is_never_reused(ann, anyone, clock):
    assert ok(ann.patch("/me", {"username": "Annie"}))["username"] == "Annie"
    ok(ann.patch("/me", {"username": "Annie"}))
    ok(anyone.post("/tokens", {"username": "annie", "password": PASSWORD}), 201)
    old = {"username": "ann", "password": PASSWORD}
    refused(anyone.post("/tokens", old), 401, "not_authenticated")
    refused(anyone.post("/players", old), 409, "username_taken")
    clock.skip(days=29, hours=23)
    refused(ann.patch("/me", {"username": "Anna"}), 409, "quota_reached")
    clock.skip(hours=1)
    refused(ann.patch("/me", {"username": "ann"}), 409, "username_taken")
    assert ok(ann.patch("/me", {"username": "ANNIE"}))["next_rename_at"]


def test_setting_a_password_is_no_way_round_the_wait(db):
    visitor = guest()
    ok(visitor.patch("/me", {"username": "guest-1234567"}))
    ok(visitor.patch("/me", {"username": "first"}))
    again = visitor.post("/me/password", {"username": "second", "password": PASSWORD})
    refused(again, 409, "quota_reached")


def test_a_guests_first_chosen_name_starts_no_wait(db):
    visitor = guest()
    kept = ok(visitor.post("/me/password", {"username": "first", "password": PASSWORD}))
    assert kept["next_rename_at"] is None
    assert ok(visitor.patch("/me", {"username": "second"}))["next_rename_at"]


@pytest.mark.parametrize("typed", ["Mary Jane", "O'Neil!", "J", "long " * 9, "deleted"])
def test_a_refused_name_comes_with_one_that_works(anyone, typed):
    for _ in range(2):
        problem = refused(anyone.post("/guests", {"username": typed}), 400, "invalid_request")
        guest(username=problem["errors"]["username"][0].split("“")[1].removesuffix("”."))


def test_a_weaker_token_needs_the_password_to_rename(ann):
    Token.objects.update(scopes="account")
    refused(ann.patch("/me", {"username": "Annie"}), 400, "invalid_request")
    ok(ann.patch("/me", {"username": "Annie", "current_password": PASSWORD}))


def test_a_reset_name_is_gone_from_sight_but_locks_nobody_out(anyone):
    rude = Player.registered("rudeword")
    operator("moderator").post(f"/admin/act/reset_name/{rude.id}/", {"reason": "Offensive"})
    assert ok(rude.get("/me"))["username"].startswith("player-")
    assert ok(anyone.get("/players?username=rudeword"))["results"] == []
    assert AuditEntry.objects.latest("id").action == "reset_name"
    refused(rude.patch("/me", {"username": "ruderword"}), 409, "quota_reached")
    sent = {"username": "rudeword", "password": PASSWORD}
    ok(anyone.post("/tokens", sent), 201)
    ok(rude.delete("/me", {"password": PASSWORD}), 204)
    refused(anyone.post("/players", sent), 409, "username_taken")
    kept = str([list(model.objects.values()) for model in (Account, AuditEntry)])
    assert "rudeword" not in kept and names.key_of("rudeword") not in kept
