"""Giving an account back, and what each way of ending access ends."""

import getpass
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from liarsdice_server.problems import Problem
from notices.models import Webhook
from players import links
from players.models import AuditEntry, FormerName
from players.models import Player as Account
from players.services import accounts, roles, tokens
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.mail import confirm, link_in, send_due
from tests.support.oauth import App, bearer
from tests.support.operators import operator
from tests.support.service_apps import ServiceApp

pytestmark = pytest.mark.django_db

NEW = "another long phrase"
HOOK = {"url": "https://hooks.example.com/dice"}


def run(*words, **options):
    return call_command(*words, stdout=StringIO(), stderr=StringIO(), **options)


def press(action, player):
    page = f"/admin/act/{action}/{player.id}/"
    return operator("superuser").post(page, {"reason": "Asked to"})


def type_in(monkeypatch, password):
    monkeypatch.setattr(getpass, "getpass", lambda prompt="": password)


def signed_in(username, password):
    return Player().signed_in(ok(sign_in(username, password), 201))


def sign_in(username, password):
    return Player().post("/tokens", {"username": username, "password": password})


def reset_with(link, password=NEW):
    return Player().post("/password-resets/complete", {"token": link, "password": password})


def change_in_dashboard(password):
    form = {"old_password": PASSWORD, "new_password1": password, "new_password2": password}
    return operator("moderator", "ann").post("/admin/password_change/", form)


WAYS = {
    "api": lambda ann: ok(
        signed_in("ann", PASSWORD).post(
            "/me/password", {"password": NEW, "current_password": PASSWORD}
        )
    ),
    "reset": lambda ann: ok(reset_with(links.RESET.url_for(Account.objects.named("ann"))), 204),
    "dashboard": lambda ann: change_in_dashboard(NEW),
    "changepassword": lambda ann: run("changepassword", "ANN"),
    "revoke_tokens": lambda ann: press("revoke_tokens", ann),
    "recover_button": lambda ann: press("recover", ann),
    "recover_command": lambda ann: run("recover", "ann"),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_new_password_and_revocation_ends_the_same_things(ann, bo, way, monkeypatch):
    session, service = operator("moderator", "ann"), ServiceApp.approved(ann)
    app = bearer(App(bo).tokens_for(ann))
    ok(ann.post("/me/webhooks", HOOK), 201)
    ok(service.post("/app/webhooks", HOOK), 201)
    ticket = ok(ann.post("/me/stream-tickets"), 201)["ticket"]
    ok(ann.patch("/me", {"email": "thief@example.com", "current_password": PASSWORD}))
    before = Account.objects.named("ann")
    confirmation, reset = links.CONFIRM.url_for(before), links.RESET.url_for(before)
    assert session.get("/admin/").status_code == 200
    type_in(monkeypatch, NEW)

    WAYS[way](ann)

    for holder in (ann, app):
        refused(holder.get("/me"), 401, "not_authenticated")
    refused(Player().get(f"/me/stream?ticket={ticket}"), 401, "not_authenticated")
    assert session.get("/admin/").status_code == 302
    assert service.get("/app/webhooks").status_code == service.ask_for_token().status_code == 401
    assert not Webhook.objects.exists()
    refused(Player().post("/email-confirmations", {"token": confirmation}), 400, "invalid_request")
    refused(reset_with(reset), 400, "invalid_request")
    assert not [message for message in send_due() if "token=" in message.body]


def test_a_stolen_account_comes_back_with_its_name(ann):
    confirm(ann)
    ok(ann.patch("/me", {"username": "stolen"}))
    TOTPDevice.objects.create(user_id=ann.id, name="admin")
    App(ann)

    link = link_in(run("recover", "ANN", reason="Known to me"))

    refused(sign_in("stolen", PASSWORD), 401, "not_authenticated")
    ok(Player().post("/password-resets", {"username": "stolen"}), 202)
    assert not [message for message in send_due() if "token=" in message.body]
    assert Client().post(link, {"password": NEW}).status_code == 200
    refused(reset_with(link, "a third long phrase"), 400, "invalid_request")
    owner = signed_in("stolen", NEW)
    me = ok(owner.patch("/me", {"username": "Ann"}))
    assert (me["username"], me["email"]) == ("Ann", None)
    assert owner.everything("/apps") == [] and not TOTPDevice.objects.exists()
    assert AuditEntry.objects.values_list("action", "reason").get() == ("recover", "Known to me")


def test_the_dashboard_shows_a_link_that_a_later_recovery_ends(ann):
    first, second = (press("recover", ann) for _ in range(2))
    assert "no-store" in second["Cache-Control"]
    refused(reset_with(first.context["link"]), 400, "invalid_request")
    ok(reset_with(second.context["link"]), 204)


def test_a_guest_who_lost_their_token_can_be_recovered(anyone):
    ok(anyone.post("/guests", {"username": "cy"}), 201)
    ok(reset_with(link_in(run("recover", "cy"))), 204)
    assert ok(signed_in("cy", NEW).get("/me"))["kind"] == "person"


def test_recovery_spares_apps_that_other_players_rely_on(ann, bo):
    theirs, service = bearer(App(ann).tokens_for(bo)), ServiceApp.approved(ann)
    member = service.member("7")
    ok(reset_with(link_in(run("recover", "ann"))), 204)
    ok(theirs.get("/me"))
    assert len(signed_in("ann", NEW).everything("/apps")) == 2
    with pytest.raises(CommandError, match="belongs to a service app"):
        run("recover", member.username)


def test_a_request_under_way_during_a_recovery_leaves_nothing_behind(ann):
    thief = accounts.sign_in(username="ann", password=PASSWORD, address="local")
    run("recover", "ann")
    for finish in (
        lambda: tokens.issue(player=thief),
        lambda: accounts.update(player=thief, email="thief@example.com", preferences={}),
        lambda: accounts.set_password(player=thief, password=NEW, keep_token=None),
    ):
        with pytest.raises(Problem, match="just been revoked"):
            finish()


def test_neither_reinstatement_nor_a_new_role_revives_a_session(ann, bo):
    sessions = operator("moderator", "ann"), operator("moderator", "bo")
    for action in ("suspend", "reinstate"):
        press(action, ann)
    for role in ("none", "moderator"):
        roles.assign(actor=None, reason="Rota", player_id=bo.id, role=role)
    assert [session.get("/admin/").status_code for session in sessions] == [302, 302]


def test_an_unsubscribe_link_outlasts_a_revocation(ann):
    link = links.UNSUBSCRIBE.url_for(Account.objects.named("ann"))
    press("revoke_tokens", ann)
    assert Client().post(link).status_code == 200


def test_an_apps_webhook_ends_with_its_last_sign_in(ann, bo):
    app = App(bo)
    first, second = (app.tokens_for(ann, scope="webhooks") for _ in range(2))
    ok(bearer(first).post("/me/webhooks", HOOK), 201)
    for pair, left in ((first, 1), (second, 0)):
        ok(app.post("revoke", token=pair["refresh_token"]))
        assert Webhook.objects.count() == left


def test_only_operators_find_a_player_by_a_former_name_and_not_once_it_is_erased(ann, game):
    ok(ann.patch("/me", {"username": "Zoe"}))
    press("reset_name", ann)
    viewer = operator("viewer")
    for name in ("ANN", "zoe"):
        assert ann.id in viewer.get("/admin/players/player/", {"q": name}).text
        assert game.id in viewer.get("/admin/games/game/", {"q": name}).text
        assert ok(Player().get(f"/players?username={name}"))["results"] == []
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert not FormerName.objects.exists()


def test_a_player_is_told_of_a_reset_name_and_can_never_take_it_back(ann):
    assert not ok(ann.get("/me"))["name_was_reset"]
    confirm(ann)
    press("reset_name", ann)
    me, [message] = ok(ann.get("/me")), send_due()
    assert me["name_was_reset"] and me["username"] in message.body
    ok(reset_with(link_in(run("recover", "ann"))), 204)
    owner = signed_in("ann", NEW)
    refused(owner.patch("/me", {"username": "ann"}), 409, "username_taken")
    assert not ok(owner.patch("/me", {"username": "Zoe"}))["name_was_reset"]


@pytest.mark.parametrize("common", ["12345678", "Ｐassword"])  # noqa: RUF001
def test_the_commonest_passwords_are_refused_wherever_one_is_set(ann, common, monkeypatch):
    link = links.RESET.url_for(Account.objects.named("ann"))
    for answer in (
        Player().post("/players", {"username": "cy", "password": common}),
        ann.post("/me/password", {"password": common, "current_password": PASSWORD}),
        reset_with(link, common),
    ):
        assert "too common" in refused(answer, 400, "invalid_request")["errors"]["password"][0]
    assert Client().post(link, {"password": common}).status_code == 400
    assert "too common" in change_in_dashboard(common).text
    type_in(monkeypatch, common)
    with pytest.raises(CommandError, match="not changed"):
        run("changepassword", "ann")
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", common)
    with pytest.raises(CommandError, match="too common"):
        run("createsuperuser", username="root", interactive=False)
    ok(ann.get("/me"))
