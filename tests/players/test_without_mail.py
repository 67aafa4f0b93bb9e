"""A server with no mail set up promises none, and says whom to ask."""

import pytest
from django.test import Client

from notices.models import Delivery
from players import links
from players.models import Player as Row
from tests.support.clients import Player, ok, refused

CONTACT = "help@dice.example"


@pytest.fixture(autouse=True)
def no_mail_server(db, settings):
    settings.SENDS_MAIL, settings.CONTACT = False, CONTACT


def test_an_address_is_kept_but_nothing_is_queued_for_it(limited):
    ann = Player.registered(email="ann@example.com")
    for number in range(7):
        assert ok(ann.patch("/me", {"email": f"ann{number}@example.com"}))["email"]
    assert not Delivery.objects.exists()


def test_routes_that_only_send_mail_refuse_and_say_whom_to_ask(anyone):
    ann = Player.registered("ann", email="ann@example.com")
    asks = [anyone.post("/password-resets", {"username": name}) for name in ("ann", "nobody")]
    for answer in (*asks, ann.post("/me/email-confirmations")):
        detail = refused(answer, 403, "forbidden")["detail"]
        assert "sends no mail" in detail and CONTACT in detail


def test_the_pages_offer_no_mail():
    for page in (Client().get("/account/reset"), Client().post("/account/reset", {"account": "a"})):
        assert "sends no mail" in page.text and f'href="mailto:{CONTACT}"' in page.text
        assert "<input" not in page.text
    assert 'name="email"' not in Client().get("/account/register").text


def test_with_no_contact_the_player_is_sent_to_whoever_runs_the_server(settings):
    settings.CONTACT = ""
    assert "Ask whoever runs this server for a link" in Client().get("/account/reset").text


def test_a_link_from_the_operator_needs_no_mail_and_no_address(ann):
    link = links.RESET.url_for(Row.objects.get(id=ann.id))
    page = Client(headers={"Host": "localhost"}).post(link, {"password": "another long phrase"})
    assert "Password changed" in page.text
