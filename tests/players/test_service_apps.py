"""A service app's secret, its approval, and the ways in which both end."""

import base64
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.services import app_members, moderation
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from notices.models import Webhook
from players import links, models
from players.services import service_apps
from players.services.tokens import digest_of
from tests.liarsdice_server.test_input import everything_stored
from tests.players.test_scopes import delegated, personal
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.oauth import BACK, App, bearer, browser_of
from tests.support.service_apps import ServiceApp


@pytest.fixture
def app(ann):
    return ServiceApp.approved(ann)


def command(*words):
    return call_command("approve_app", *words, stdout=StringIO())


def oauth_error(answer):
    return answer.status_code, answer.json()["error"]


def test_an_app_gets_no_token_until_it_is_approved(ann):
    app = ServiceApp(ann)
    answer = app.ask_for_token()
    assert oauth_error(answer) == (400, "unauthorized_client")
    assert f"approve_app {app.id}" in answer.json()["error_description"]
    assert command(f" {app.id.upper()}\n") == "'Dice Room', by ann, is now approved."
    assert ok(app.ask_for_token())["expires_in"] == 3600
    assert ann.everything("/apps")[0]["approved_at"]
    command(app.id, "--withdraw", "--reason", "Spam")
    assert oauth_error(app.ask_for_token()) == (400, "unauthorized_client")
    entries = models.AuditEntry.objects.order_by("id").values_list("action", "detail", "reason")
    assert list(entries) == [
        ("approve_app", f"App {app.id}", "From the command line"),
        ("withdraw_app", f"App {app.id}", "Spam"),
    ]


def test_the_command_says_why_it_did_nothing(ann, app):
    for words, cause in [
        ([app.id], "already"),
        (["Dice Room"], "client_id"),
        ([App(ann).id], '"service": true'),
        ([ServiceApp(ann).id, "--withdraw"], "not approved"),
    ]:
        with pytest.raises(CommandError, match=cause):
            command(*words)


def test_neither_secret_nor_token_is_stored_or_shown_again(ann, app):
    shown = ann.get("/apps").text + ann.get("/me/export").text + str(everything_stored())
    assert app.id in shown
    assert app.secret not in shown
    assert app.token not in shown
    assert str(list(models.ServiceApp.objects.values())).count(app.secret[4:]) == 0


def test_the_secret_may_come_in_a_basic_header(app):
    def ask(secret):
        basic = base64.b64encode(f"{app.id}:{secret}".encode()).decode()
        sent = {"grant_type": "client_credentials"}
        return Client().post("/oauth/token", sent, headers={"Authorization": f"Basic {basic}"})

    assert ok(ask(app.secret))["token_type"] == "Bearer"
    assert ask("wrong")["WWW-Authenticate"].startswith("Basic")


def test_the_id_and_secret_in_a_basic_header_are_form_decoded(app):
    # As openid-client writes them.
    pair = f"{app.id}:{app.secret}".replace("-", "%2D").replace("_", "%5F")
    headers = {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
    token = ok(Client().post("/oauth/token", {"grant_type": "client_credentials"}, headers=headers))
    ok(Client().post("/oauth/revoke", {"token": token["access_token"]}, headers=headers))


def test_only_an_apps_own_secret_signs_it_in(ann, app):
    for change in (
        *({"client_secret": wrong} for wrong in ("", "é", app.token, ServiceApp(ann).secret)),
        *({"client_id": wrong} for wrong in ("", "nonsense")),
        {"client_id": App(ann).id},
    ):
        assert oauth_error(app.ask_for_token(**change)) == (401, "invalid_client"), change
    assert oauth_error(app.ask_for_token(scope="account")) == (400, "invalid_scope")
    refused(Player(token=app.secret).get("/app/players"), 401, "not_authenticated")


def test_a_service_app_signs_people_in_only_if_it_has_a_redirect_uri(ann, app):
    signing_in = App(ann)
    signing_in.id = app.id
    for link in (signing_in.link(), signing_in.link(redirect_uri="")):
        assert Client().get(link).status_code == 400
    both = {"name": "Both", "service": True, "redirect_uris": [BACK]}
    signing_in.id = ok(ann.post("/apps", both), 201)["id"]
    assert ok(bearer(signing_in.tokens_for(ann)).get("/me"))["id"] == ann.id


def test_a_token_lasts_an_hour_unless_it_is_revoked(app, clock):
    member = app.member("a")
    ticket = ok(member.post("/me/stream-tickets"), 201)["ticket"]
    clock.skip(minutes=61)
    assert "expired" in refused(member.get("/me"), 401, "not_authenticated")["detail"]
    refused(Player().get(f"/me/stream?ticket={ticket}"), 401, "not_authenticated")
    ok(app.sign_in().get("/app/players"))
    ok(Client().post("/oauth/revoke", {"token": app.token}))
    refused(app.get("/app/players"), 401, "not_authenticated")


def test_a_new_secret_ends_the_old_one_and_its_tokens_and_nothing_else(ann, bo, app):
    app.member("a")
    ok(app.post("/app/webhooks", {"url": "https://bot.example/in"}), 201)
    path = f"/apps/{app.id}/secret"
    refused(bo.post(path), 404, "not_found")
    for weaker in (personal(ann, "account"), delegated(ann, "read play account")):
        refused(weaker.post(path), 403, "forbidden")
    secret = ok(ann.post(path))["client_secret"]
    refused(app.get("/app/players"), 401, "not_authenticated")
    assert oauth_error(app.ask_for_token()) == (401, "invalid_client")
    app.secret = secret
    app.sign_in()
    assert len(app.everything("/app/players")) == len(app.everything("/app/webhooks")) == 1


def withdraw(app):
    service_apps.withdraw_approval(actor=None, reason="Spam", app_id=app.id)


def delete(app):
    ok(app.owner.delete(f"/apps/{app.id}"), 204)


def erase_owner(app):
    ok(app.owner.delete("/me", {"password": PASSWORD}), 204)


def suspend_owner(app):
    root = models.Player.objects.create_superuser("root")
    moderation.suspend(actor=root, reason="Spam", player_id=app.owner.id)


@pytest.mark.parametrize("end", [withdraw, delete, erase_owner, suspend_owner])
def test_the_end_of_an_app_ends_all_that_it_holds(
    app, bo, end, monkeypatch, django_capture_on_commit_callbacks
):
    member, anyone = app.member("a"), Player()
    game = Game(member, bo, visibility="public")
    ticket = ok(member.post("/me/stream-tickets"), 201)["ticket"]
    queued = ok(member.post("/matchmaking", {}), 201)["id"]
    poll = f"{game.path}/events?after={game.view()['version']}&wait=30"
    streams = [
        member.get("/me/stream").wait,
        member.get(f"{game.path}/stream").wait,
        app.get(f"{game.path}/stream").wait,
        anyone.get(f"/me/stream?ticket={ticket}").wait,
    ]
    waits, woken = [*streams, member.get(poll).wait], set()
    monkeypatch.setattr(wakeups, "listeners", [woken.update])
    with django_capture_on_commit_callbacks(execute=True):
        end(app)
    assert all(woken & set(wait.topics) for wait in waits)
    for stream in streams:
        with pytest.raises(Problem):
            stream.feed.read()
    why = (403, "suspended") if end is suspend_owner else (401, "not_authenticated")
    refused(member.get(poll), *why)
    refused(app.get("/app/players"), *why)
    refused(anyone.get(f"/me/stream?ticket={ticket}"), *why)
    assert app.ask_for_token().status_code in (400, 401)
    app_members.finish_shutdowns()
    player = models.Player.objects.get(id=member.id)
    assert not player.tickets.filter(id=queued, status="waiting").exists()


@pytest.mark.parametrize(
    ("end", "kind"), [(withdraw, "member"), (delete, "deleted"), (erase_owner, "deleted")]
)
def test_nobody_is_left_waiting_for_an_app_that_has_ended(app, bo, end, kind, monkeypatch):
    monkeypatch.setattr(app_members, "BATCH", 1)
    ok(app.post("/app/webhooks", {"url": "https://bot.example/in"}), 201)
    playing, waiting = Game(bo, app.member("a")), Game(bo, app.member("b"), max_seats=3)
    end(app)
    assert not Webhook.objects.exists()
    for _ in range(3):
        app_members.finish_shutdowns()
    assert not models.AppShutdown.objects.exists()
    view = playing.view()
    assert (view["status"], view["winner"]) == ("finished", 0)
    assert view["seats"][1]["player"]["kind"] == kind
    assert len(waiting.view()["seats"]) == 1


def test_approving_again_brings_back_the_players_but_no_token(app, bo):
    member = app.member("a")
    game = Game(bo, member)
    withdraw(app)
    command(app.id)
    app_members.finish_shutdowns()
    refused(member.get("/me"), 401, "not_authenticated")
    assert ok(app.sign_in().get("/app/players/a"))["player"]["id"] == member.id
    assert game.view()["status"] == "active"


def test_the_games_of_a_suspended_owners_app_run_on_the_clock(app, bo, clock):
    game = Game(app.member("a"), app.member("b"), visibility="public", clock={"turn_seconds": 60})
    suspend_owner(app)
    for _ in range(20):
        clock.skip(seconds=61)
    assert game.view(bo)["ended_at"]


def test_the_account_page_registers_one_and_shows_each_secret_once(ann):
    browser, page = browser_of(ann), "/account/apps"
    assert "Give at least one" in browser.post(page, {"name": "Room"}).text
    made = browser.post(page, {"name": "Room", "service": "true"})
    rotated = browser.post(page, {"rotate": ann.everything("/apps")[0]["id"]})
    first, second = (re.search(r"ldk_[\w-]+", shown.text)[0] for shown in (made, rotated))
    assert models.ServiceApp.objects.get().secret_digest == digest_of(second) != digest_of(first)
    assert "ldk_" not in browser.get(page).text


def test_an_app_that_a_new_password_cut_off_is_named_and_marked(ann):
    app = ok(ann.post("/apps", {"name": "Room", "service": True}), 201)
    assert not app["needs_secret"]
    link = links.RESET.url_for(models.Player.objects.get(id=ann.id))
    assert "<bdi>Room</bdi>" in Client().post(link, {"password": PASSWORD}).text
    ann.signed_in(ok(Player().post("/tokens", {"username": "ann", "password": PASSWORD}), 201))
    assert ann.everything("/apps")[0]["needs_secret"]
    assert "It is cut off" in browser_of(ann).get("/account/apps").text
    assert not ok(ann.post(f"/apps/{app['id']}/secret"))["needs_secret"]
