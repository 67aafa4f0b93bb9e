"""Who may join: every way to an account, in each mode."""

import re
from functools import partial
from io import StringIO

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client

from players import models
from players.services import admission
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.mail import send_due
from tests.support.races import at_once
from tests.support.service_apps import ServiceApp


def invite(settings, max_uses=1):
    settings.REGISTRATION = "invite"
    return admission.make_link(actor=None, reason="Term", label="4B", max_uses=max_uses, days=7)


def register(username, **fields):
    return Player().post("/players", {"username": username, "password": PASSWORD, **fields})


def reason(response):
    return refused(response, 403, "forbidden")["reason"]


def uses():
    return models.SignUpLink.objects.get().uses


@pytest.fixture
def guest(db):
    player = Player()
    return player.signed_in(ok(player.post("/guests"), 201))


@pytest.mark.parametrize(
    ("mode", "why"), [("invite", "invitation_needed"), ("closed", "registration_closed")]
)
def test_no_way_makes_an_account_unless_registration_is_open(settings, guest, mode, why):
    app = ServiceApp.approved()
    app.member("known")
    before = set(models.Player.objects.values_list("id", "kind"))
    settings.REGISTRATION = mode
    assert reason(register("new")) == reason(Player().post("/guests")) == why
    assert reason(guest.post("/me/password", {"password": PASSWORD})) == why
    assert reason(app.put(app.path_of("new"), {})) == why
    form = {"username": "new", "password": PASSWORD}
    assert Client().post("/account/register", form).status_code == 403
    assert 'name="password"' not in Client().get("/account/register").text
    assert "Create an account" not in Client().get("/account/sign-in").text
    assert set(models.Player.objects.values_list("id", "kind")) == before

    site = ok(guest.get("/site"))
    assert (site["registration"], site["guests"]) == (mode, False)
    ok(app.put(app.path_of("known"), {}))
    ok(app.owner.post("/me/password", {"password": PASSWORD, "current_password": PASSWORD}))


def test_a_reset_by_mail_gives_a_guest_no_account(settings, guest):
    settings.SENDS_MAIL = True
    models.Player.objects.update(email="guest@example.com", email_confirmed=True)
    for mode, sent in (("closed", 0), ("open", 1)):
        settings.REGISTRATION = mode
        assert Client().post("/account/reset", {"account": guest.username}).status_code == 200
        send_due()
        assert len(mail.outbox) == sent


def test_each_account_takes_one_use_and_a_failure_takes_none(settings, guest):
    app = ServiceApp.approved()
    link = invite(settings, max_uses=4)
    code = link[-32:]
    ok(register("first", invitation=f" <{link}>. "), 201)
    refused(register("first", invitation=link), 409, "username_taken")
    keep = {"password": PASSWORD, "invitation": code.upper()}
    refused(guest.post("/me/password", keep | {"username": "first"}), 409, "username_taken")
    ok(guest.post("/me/password", keep))
    for status in (201, 200):
        ok(app.put(app.path_of("new"), {"invitation": code}), status)
    assert uses() == 3

    browser, page = Client(), f"/account/register?invitation={code}"
    assert 'name="password"' in browser.get(page).text
    for _ in ("a tap", "a second tap"):
        assert browser.post(page, {"username": "last", "password": PASSWORD}).status_code == 302
    assert uses() == 4
    assert reason(register("late", invitation=code)) == "dead_invitation"
    assert "used up" in Client().get(page).text


def test_a_link_must_be_whole_unexpired_and_for_a_server_that_is_not_closed(settings, clock):
    link = invite(settings)
    for wrong in (link[:-1], "0" * 32, "please"):
        assert reason(register("new", invitation=wrong)) == "dead_invitation"
    settings.REGISTRATION = "closed"
    assert reason(register("new", invitation=link)) == "registration_closed"
    settings.REGISTRATION = "invite"
    clock.skip(days=7, seconds=1)
    assert reason(register("new", invitation=link)) == "dead_invitation"


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_racers_get_exactly_the_uses_that_a_link_has(settings):
    link = invite(settings, max_uses=2)
    answers = at_once(*(partial(register, f"racer{n}", invitation=link) for n in range(6)))
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [403] * 4
    assert uses() == models.Player.objects.filter(username__startswith="racer").count() == 2


def test_the_operator_adds_a_player_to_a_closed_server(settings, anyone):
    settings.REGISTRATION = "closed"
    said = call_command("add_player", "dee", stdout=StringIO())
    Client().post(re.search(r"/account/\S+", said)[0], {"password": PASSWORD})
    ok(anyone.post("/tokens", {"username": "dee", "password": PASSWORD}), 201)
    for name, fault in (("Dee", "taken"), ("a b", "letters")):
        with pytest.raises(CommandError, match=fault):
            call_command("add_player", name)
