"""What a browser still holds once its player has gone, however they went."""

import pytest

from tests.support.clients import PASSWORD, Game, Player, ok

LEFT_BEHIND = """() => Object.entries({...localStorage, ...sessionStorage})
    .filter(([key, value]) => !["null", "true", "false"].includes(value))
    .map(([key]) => key)"""


def in_settings(tab, me):
    tab.visit("/settings").press("Sign out")


def on_an_account_page(tab, me):
    tab.page.goto(f"{tab.url}/account/sign-out?next=/healthz")
    tab.press("Sign out")
    tab.page.wait_for_url("**/healthz")


def by_closing_the_account(tab, me):
    ok(me.delete("/me", {"password": PASSWORD}), 204)


def from_elsewhere_with_the_app_shut(tab, me):
    tab.page.goto(f"{tab.url}/account/reset")
    [token] = me.everything("/tokens")
    ok(me.delete(f"/tokens/{token['id']}"), 204)
    tab.page.goto(f"{tab.url}/account/sign-in")


@pytest.fixture
def playing(open_tab, site):
    me = Player.registered(url=site)
    game = Game(me, Player.registered(url=site))
    tab = open_tab(game.path, me)
    tab.page.wait_for_function("() => localStorage['liarsdice.games']?.includes('dice')")
    tab.page.evaluate("localStorage['liarsdice.theme'] = '\"dark\"'")
    yield tab, me, game
    # The private table is not found by one who has signed out.
    tab.forgive("401|404")


@pytest.mark.parametrize(
    "leave",
    [in_settings, on_an_account_page, by_closing_the_account, from_elsewhere_with_the_app_shut],
)
def test_only_the_theme_is_left(playing, leave):
    tab, me, _ = playing
    leave(tab, me)
    tab.page.wait_for_function(f"() => ({LEFT_BEHIND})().join() === 'liarsdice.theme'")


def test_another_tab_puts_nothing_back(playing):
    tab, _, game = playing
    # A copy that hears of no sign-out, like a tab that has yet to.
    storage = tab.page.evaluate_handle("import('/static/games/web/core/storage.js')")
    other = tab.context.new_page()
    other.goto(f"{tab.url}/#/settings")
    other.get_by_role("button", name="Sign out").click()
    other.wait_for_function("() => localStorage['liarsdice.leaving'] === 'null'")
    storage.evaluate("({ note }, id) => note(id, { hands: { 1: { dice: [6] } } })", game.id)
    tab.page.wait_for_function(f"() => ({LEFT_BEHIND})().join() === 'liarsdice.theme'")
