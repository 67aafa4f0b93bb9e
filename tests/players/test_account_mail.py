"""Confirming an address and resetting a password, by API and by page."""

import pytest
from django.test import Client

from liarsdice_server.config.environment import Rate
from notices.models import Delivery
from players.models import Token
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.mail import confirm, link_in, send_due

NEW = "another long phrase"


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True, headers={"Host": "localhost"})


def mailed_link():
    [message] = send_due()
    return link_in(message.body)


def reset_link(player):
    ok(player.post("/password-resets", {"username": f" {player.username.upper()} "}), 202)
    return mailed_link()


def complete(link, password=NEW):
    token = link.partition("=")[2]
    return Player().post("/password-resets/complete", {"token": token, "password": password})


def test_an_address_is_confirmed_by_the_button_and_not_by_opening_the_link(db, visitor, settings):
    settings.PUBLIC_URL = "https://dice.example"
    ann = Player.registered("ann", email="ann@example.com")
    link = mailed_link()
    assert link.startswith("https://dice.example/account/confirm?token=")
    assert link[-40:] not in str(list(Delivery.objects.values()))
    page = visitor.get(link)
    assert "default-src 'none'" in page["Content-Security-Policy"]
    assert (page.status_code, page["Referrer-Policy"]) == (200, "same-origin")
    assert ok(ann.get("/me"))["email_confirmed"] is False
    assert b"Address confirmed" in visitor.post(link).content
    assert ok(ann.get("/me"))["email_confirmed"] is True


def test_a_new_address_is_unconfirmed_and_ends_old_links_even_if_changed_back(ann):
    ok(ann.patch("/me", {"email": "ann@example.com"}))
    old = mailed_link()
    ok(ann.post("/email-confirmations", {"token": old}), 204)
    reset = reset_link(ann)
    assert ok(ann.patch("/me", {"email": "ann@example.com"}))["email_confirmed"] is True
    assert ok(ann.patch("/me", {"email": "other@example.com"}))["email_confirmed"] is False
    ok(ann.patch("/me", {"email": "ann@example.com"}))
    assert [each.to for each in send_due() if "?token=" in each.body] == [["ann@example.com"]]
    refused(ann.post("/email-confirmations", {"token": old}), 400, "invalid_request")
    refused(complete(reset), 400, "invalid_request")


def test_a_token_with_fewer_scopes_needs_the_password_to_change_the_address(ann):
    Token.objects.update(scopes="account")
    change = {"email": "ann@example.com"}
    assert "current_password" in refused(ann.patch("/me", change), 400, "invalid_request")["errors"]
    refused(ann.patch("/me", change | {"current_password": "wrong"}), 403, "forbidden")
    assert ok(ann.patch("/me", {"mail": {"turns": False}}))["email"] is None
    ok(ann.patch("/me", change | {"current_password": PASSWORD}))


def test_confirmations_are_limited_by_player_and_by_mailbox(ann, limited):
    refused(ann.post("/me/email-confirmations"), 400, "invalid_request")
    ok(ann.patch("/me", {"email": "ann@example.com"}))
    for _ in range(4):
        ok(ann.post("/me/email-confirmations"), 202)
    refused(ann.patch("/me", {"email": "other@example.com"}), 429, "rate_limited")
    assert ok(ann.get("/me"))["email"] == "ann@example.com"
    Player.registered(email="ANN@example.com")
    assert len(send_due()) == 5


def test_a_reset_works_once_and_revokes_every_token(ann, anyone):
    confirm(ann)
    link = reset_link(ann)
    refused(complete(link, "short"), 400, "invalid_request")
    ok(complete(link), 204)
    refused(complete(link), 400, "invalid_request")
    refused(ann.get("/me"), 401, "not_authenticated")
    ok(anyone.post("/tokens", {"username": "ann", "password": NEW}), 201)


def test_a_link_expires_and_serves_only_its_own_purpose(ann, clock):
    ok(ann.patch("/me", {"email": "ann@example.com"}))
    confirmation = mailed_link()
    ok(ann.post("/email-confirmations", {"token": confirmation}), 204)
    refused(complete(confirmation), 400, "invalid_request")
    link = reset_link(ann)
    clock.skip(minutes=61)
    refused(complete(link), 400, "invalid_request")


def test_asking_for_a_reset_tells_nothing_and_mails_only_confirmed_addresses(ann, bo, limited):
    confirm(ann)
    ok(bo.patch("/me", {"email": "bo@example.com"}))
    send_due()
    asks = [{"username": "nobody"}, {"username": "bo"}, {"email": "bo@example.com"}]
    for body in asks + [{"email": f"{ann.id}@EXAMPLE.com"}] * 27:
        assert ok(Player().post("/password-resets", body), 202) is None
    assert [message.to for message in send_due()] == [[f"{ann.id}@example.com"]] * 5
    refused(Player().post("/password-resets", asks[0]), 429, "rate_limited")


def test_a_password_can_be_reset_with_the_pages_alone(ann, anyone, visitor):
    confirm(ann)
    assert visitor.post("/account/reset", {"account": "a\x00@b"}).status_code == 400
    assert b"Check your mail" in visitor.post("/account/reset", {"account": "Ann "}).content
    link = mailed_link()
    assert visitor.post(link, {"password": "short"}).status_code == 400
    assert b"Password changed" in visitor.post(link, {"password": NEW}).content
    assert b"Password changed" in visitor.post(link, {"password": NEW}).content
    assert visitor.post(link, {"password": NEW * 2}).status_code == 400
    used = visitor.get(link)
    assert used.status_code == 400 and b'href="/account/reset"' in used.content
    ok(anyone.post("/tokens", {"username": "ann", "password": NEW}), 201)


def move(player, email, **fields):
    """Change the address and confirm it. Gives the other mail that went out."""
    ok(player.patch("/me", {"email": email, **fields}))
    messages = send_due()
    for message in messages:
        if message.to == [email]:
            ok(player.post("/email-confirmations", {"token": link_in(message.body)}), 204)
    return [message for message in messages if message.to != [email]]


def can_reset(player):
    ok(player.post("/password-resets", {"username": player.username}), 202)
    return bool(send_due())


def test_a_change_without_the_password_is_told_and_resets_nothing_for_a_week(ann, clock):
    move(ann, "ann@example.com")
    [told] = move(ann, "thief@example.com")
    assert told.to == ["ann@example.com"] and "replaced this address" in told.body
    clock.skip(days=6)
    assert not can_reset(ann)
    move(ann, None)
    move(ann, "thief2@example.com")
    clock.skip(days=6, hours=23)
    assert not can_reset(ann) and ok(ann.get("/me"))["email_resets_from"]
    clock.skip(hours=1)
    assert can_reset(ann)


def test_the_old_address_is_told_however_fast_the_next_change_comes(ann):
    move(ann, "ann@example.com")
    for email in (None, "a@example.com", "b@example.com"):
        ok(ann.patch("/me", {"email": email}))
    told = [each.to for each in send_due() if "was changed" in each.subject]
    assert told == [["ann@example.com"], ["a@example.com"]]


@pytest.mark.parametrize(("email", "verb"), [("thief@example.com", "replaced"), (None, "removed")])
def test_a_change_with_the_password_is_told_too_with_whom_to_ask(ann, settings, email, verb):
    settings.CONTACT = "help@dice.example"
    move(ann, "ann@example.com")
    [told] = move(ann, email, current_password=PASSWORD)
    assert told.to == ["ann@example.com"] and f"{verb} this address" in told.body
    assert settings.CONTACT in told.body and "?token=" not in told.body


def test_news_of_changes_cannot_flood_an_address_that_nobody_confirmed(db, limited):
    for _ in range(7):
        ok(Player.registered(email="victim@example.com").patch("/me", {"email": None}))
    assert len(send_due()) == 5


def test_the_reset_page_owns_up_to_the_wait_and_answers_alike_for_everyone(ann, visitor):
    move(ann, "ann@example.com")
    move(ann, "other@example.com")
    waiting, unknown = (visitor.post("/account/reset", {"account": n}) for n in ("ann", "nobody"))
    assert send_due() == [] and waiting.text == unknown.text
    assert "None is sent for a week" in waiting.text and "on its way" not in waiting.text


def test_a_first_address_waits_too_unless_the_password_is_given(ann, clock):
    clock.skip(hours=1)
    move(ann, "thief@example.com")
    assert not can_reset(ann)
    wrong = {"email": "ann@example.com", "current_password": "wrong"}
    refused(ann.patch("/me", wrong), 403, "forbidden")
    move(ann, "ann@example.com", current_password=PASSWORD)
    assert can_reset(ann)


def test_a_mailbox_has_a_daily_limit_however_it_is_spelt(db, limited):
    limited.RATES["confirmation_mail"] = Rate(100, 3600)
    for number in range(7):
        Player.registered(email=f"v{'.' * (number % 2)}ictim+{number}@example.com")
    assert len(send_due()) == 5


def test_reset_mail_has_a_daily_limit_that_one_stranger_cannot_use_up(ann, limited):
    confirm(ann)
    limited.RATES["reset_mail"] = Rate(100, 3600)
    sent = []
    for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3"):
        for _ in range(7):
            Client(REMOTE_ADDR=address).post("/account/reset", {"account": "ann"})
        sent.append(len(send_due()))
    assert sent == [5, 5, 0]
