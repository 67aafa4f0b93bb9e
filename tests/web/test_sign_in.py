"""Signing in and out in Chromium: the app and the account pages together, online or not."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.oauth import App
from tests.support.tabs import PHONE

NEW = "another long phrase"
# Whichever finishes a sign-out marks it done: the app stores null, and an account page removes it.
SIGNED_OUT = "() => !JSON.parse(localStorage['liarsdice.leaving'] ?? null)"


def long_name():
    return f"{'W' * 24}{uuid4().hex[:8]}"


@pytest.fixture
def person(site):
    return Player.registered(long_name(), site)


@pytest.fixture(scope="module")
def consent(site):
    return site + App(Player.registered(long_name(), site)).link()


def beside(tab, url):
    page = tab.context.new_page()
    page.set_viewport_size(tab.page.viewport_size)
    page.goto(url)
    return page


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"input[name={name}]").first.fill(value)


def lose_first_answer(tab, path):
    lost = []

    def lose(route):
        if lost:
            return route.fallback()
        lost.append(route.fetch())
        return route.abort()

    # The route stays, because a request that starts while it is being removed can hang.
    tab.page.route(f"**{path}", lose)


def test_the_consent_page_signs_the_app_in_and_the_app_signs_it_out(open_tab, person, consent):
    tab = open_tab("/settings", viewport=PHONE)
    tab.sees("Play as a guest")
    page = beside(tab, consent)
    fill(page, username=person.username, password=PASSWORD)
    page.get_by_role("button", name="Sign in").dblclick()
    expect(page.get_by_role("button", name="Allow")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    tab.sees(f"Signed in as {person.username}")
    tab.audit()
    browser_token = tab.player()
    tab.press("Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    tab.page.wait_for_function(SIGNED_OUT)
    refused(browser_token.get("/me"), 401, "not_authenticated")
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    tab.forgive("401")


def test_a_token_with_no_cookie_opens_the_pages_and_leaves_by_them(open_tab, person, consent):
    tab = open_tab("/", person)
    tab.sees("Your cup is waiting")
    tab.page.goto(f"{tab.url}/account/reset")
    tab.context.clear_cookies()
    page = beside(tab, consent)
    expect(page.get_by_role("button", name="Allow")).to_be_visible()
    tab.visit("/").sees("Your cup is waiting")
    page.get_by_role("button", name="Sign out").click()
    tab.sees("Play as a guest")
    # The app hears of it as the form is sent, which is before the server does.
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    refused(person.get("/me"), 401, "not_authenticated")
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    tab.forgive("401")


@pytest.mark.parametrize("stays", [True, False])
def test_signing_out_offline_says_so_and_is_finished_later(open_tab, person, consent, stays):
    tab = open_tab("/settings", person)
    tab.sees("Signed in as")
    tab.context.set_offline(True)
    tab.press("Sign out")
    tab.sees("the server cannot be reached")
    ok(person.get("/me"))
    if not stays:
        tab.page.close()
    tab.context.set_offline(False)
    assert "/account/sign-in" in tab.context.request.get(consent).url
    page = tab.page if stays else beside(tab, consent)
    page.wait_for_function(SIGNED_OUT)
    expect(page.get_by_role("alert")).to_have_count(0)
    refused(person.get("/me"), 401, "not_authenticated")
    tab.forgive("ERR_INTERNET_DISCONNECTED")
    # A request that was cut off is sent again, and may arrive after the token has ended.
    tab.forgive("401")


def test_being_signed_out_by_a_password_change_says_so(open_tab, person, site):
    tab = open_tab("/", person, viewport=PHONE)
    tab.sees("Your cup is waiting")
    sent = {"username": person.username, "password": PASSWORD}
    elsewhere = Player(site).signed_in(ok(Player(site).post("/tokens", sent), 201))
    ok(elsewhere.post("/me/password", {"password": NEW, "current_password": PASSWORD}))
    tab.sees("your password was changed")
    tab.audit()
    tab.forgive("401")


def test_a_guest_outlives_storage_and_keeps_the_account_despite_a_lost_answer(open_tab, person):
    tab = open_tab("/", viewport=PHONE)
    tab.press("Play as a guest")
    tab.sees("Your cup is waiting")
    guest = tab.player()
    Game(person, guest)
    tab.page.evaluate("localStorage.clear()")
    tab.visit("/settings").page.reload()
    tab.sees("Keep your games.")
    assert tab.player().id == guest.id
    tab.audit()
    lose_first_answer(tab, "/me/password")
    fill(tab.page, username=long_name(), password=NEW)
    tab.button("Keep my account").dblclick()
    tab.sees("The account is yours")
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    tab.forgive("ERR_FAILED")


def test_registering_survives_a_lost_answer_then_renaming_and_vacation_work(open_tab):
    tab, name = open_tab("/settings", viewport=PHONE), long_name()
    tab.press("Create an account")
    tab.sees("Email (optional)")
    lose_first_answer(tab, "/players")
    fill(tab.page, username=long_name(), password=PASSWORD)
    tab.button("Create account").dblclick()
    tab.field("New name").fill(name)
    tab.press("Change name")
    tab.sees(re.compile(f"Your name is now {name}"))
    tab.press("Take all the days left")
    tab.sees("You are away until")
    tab.sees("You have 0 days left")
    tab.audit()
    tab.forgive("ERR_FAILED")
