"""Settings: what can act for the account or hear about it, and a server that sends no mail."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import VERIFIER, App
from tests.support.tabs import PHONE


def test_tokens_webhooks_and_the_address_are_listed_and_removed(open_tab, site, site_sql):
    me = Player.registered(url=site, email="listed@example.com")
    sent = {"username": me.username, "password": PASSWORD, "name": "<b>laptop"}
    laptop = Player(site).signed_in(ok(me.post("/tokens", sent), 201))
    hook = f"{site}/{'w' * 80}"
    site_sql(
        "INSERT INTO players_webhook (id, player_id, url, secret, events, created_at,"
        " disabled_reason) VALUES (?1, ?1, ?2, '', '', datetime(), '')",
        me.id.replace("-", ""),
        hook,
    )
    tab = open_tab("/settings", me, viewport=PHONE)
    tab.sees(hook)
    tab.audit()
    for name in ("Revoke <b>laptop", f"Remove {hook}", "Remove listed@example.com"):
        tab.press(name)
        expect(tab.button(name)).to_have_count(0)
    refused(laptop.get("/me"), 401, "not_authenticated")
    assert me.everything("/me/webhooks") == [] and ok(me.get("/me"))["email"] is None
    expect(tab.field("Email")).to_have_value("")

    ok(me.post("/apps", {"name": "Chat room", "service": True}), 201)
    app = App(me, back=f"{site}/")
    tab.page.goto(site + app.link())
    tab.press("Allow")
    tab.page.wait_for_url("**/?code=*")
    code = dict(parse_qsl(urlsplit(tab.page.url).query))["code"]
    grant = {"grant_type": "authorization_code", "client_id": app.id, "redirect_uri": app.back}
    grant |= {"code": code, "code_verifier": VERIFIER}
    assert tab.context.request.post(f"{site}/oauth/token", form=grant).ok
    expect(tab.visit("/settings").button("Revoke Pocket Dice")).to_be_visible()
    tab.field("Current password").fill(PASSWORD)
    tab.field("New password").fill("another long phrase")
    tab.press("Change password")
    tab.sees("Cut off until you make a new secret: Chat room.")
    tab.sees("Disconnected until you sign in there again: Pocket Dice.")
    tab.sees("No app can use your account.")
    tab.sees("Your service app Chat room is cut off")
    tab.field("New name").fill("Mary Jane")
    tab.press("Change name")
    tab.sees("Name: Use letters")
    expect(tab.field("New name")).to_have_value("Mary_Jane")
    tab.page.get_by_text("Close my account").click()
    tab.field("Your password").fill("another long phrase")
    tab.press("Close it for good")
    tab.sees("Your account is closed.")
    tab.visit(f"/players/{me.id}").sees("This account was closed.")
    tab.forgive("status of 40")


def test_no_link_is_promised_to_an_address_confirmed_meanwhile(open_tab, site, site_sql):
    tab = open_tab("/settings", Player.registered(url=site, email="late@example.com"))
    tab.sees("Not confirmed yet")
    site_sql("UPDATE players_player SET email_confirmed = 1 WHERE email = ?", "late@example.com")
    tab.press("Send the link again")
    tab.sees(re.compile(r"\bConfirmed\."))
    expect(tab.page.get_by_text("on its way")).to_have_count(0)


def test_with_no_mail_server_settings_offers_none_and_changes_none(open_tab, bare_site):
    me = Player.registered(url=bare_site, email="ann@example.com")
    before, tab = ok(me.get("/me")), open_tab("/settings", me, url=bare_site, viewport=PHONE)
    advice = tab.page.get_by_text("This server sends no mail")
    expect(advice.get_by_role("link", name="https://dice.example/help")).to_be_visible()
    expect(tab.field("Email").or_(tab.button("Send the link again"))).to_have_count(0)
    tab.press("Save notifications")
    tab.sees("Saved.")
    assert ok(me.get("/me")) == before
