"""Rows tell the truth about a table, and a button that makes something makes one."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.tabs import NO_PERIODIC_CHECK, PHONE


@pytest.fixture
def me(site):
    return Player.registered(url=site)


@pytest.fixture
def rival(site):
    return Player.registered(url=site)


def test_a_table_is_made_rated_and_keeps_its_house_rules_under_another_preset(open_tab, me):
    tab = open_tab("/new", me, viewport=PHONE)
    tab.page.get_by_text("House rules", exact=True).click()
    tab.field("Dice").select_option("3")
    tab.field("Perudo").check()
    tab.sees("Perudo, with your house rules. Dice: 3")
    tab.page.get_by_text("Clock details").click()
    expect(tab.field("Vacations pause the clock")).to_be_checked()
    tab.field("Time for each turn").select_option(label="1 hour")
    expect(tab.field("Vacations pause the clock")).to_have_count(0)
    tab.field("Rated").check()
    tab.audit()
    tab.press("Make the table")
    view = ok(me.get(tab.game_path()))
    assert view["rated"]
    assert view["rules"].items() >= {"preset": "perudo", "ones": "aces", "dice": 3}.items()


def test_rows_say_whether_a_table_is_rated_and_whether_vacations_pause_it(open_tab, me):
    Game(me, rated=True, rules={"preset": "perudo", "dice": 3})
    Game(me, allow_vacation=False, rules="perudo")
    Game(me, clock={"turn_seconds": 3600})
    rows = open_tab("/", me).page.locator(".game-row .grow")
    for words in (
        r"Perudo with 1 house rule · 1 day a turn\s*Rated\s*Vacations pause it",
        r"Perudo · 1 day a turn\s*Unrated\s*No vacations",
        r"Classic · 1 hour a turn\s*Unrated",
    ):
        expect(rows.filter(has_text=re.compile(f"^{words}$"))).to_have_count(1)


def test_a_profile_shows_its_own_player_s_results_and_the_winner(open_tab, me, rival):
    game = Game(me, rival, visibility="public", rated=True)
    change = ok(game.resign(rival))["seats"][1]["rating_change"]
    tab = open_tab(f"/players/{rival.id}", me)
    row = tab.page.locator(".game-row")
    expect(row.locator(".state")).to_have_text(f"Came 2ndRating \N{MINUS SIGN}{-change}")
    expect(row).to_contain_text(f"Won by {me.username}")
    expect(tab.visit(f"/players/{me.id}").page.locator(".state .tag")).to_have_text("You won")
    expect(open_tab(f"/players/{me.id}", rival).page.locator(".state .tag")).to_have_text("Won")


def test_a_profile_blocks_and_unblocks(open_tab, me, rival):
    tab = open_tab(f"/players/{rival.id}", me)
    # The list above the button moves it as it arrives.
    tab.sees("None yet.")
    tab.double_tap("Block this player", between=tab.button("Unblock this player").wait_for)
    tab.sees("Blocked.")
    tab.page.reload()
    tab.press("Unblock this player")
    expect(tab.button("Block this player")).to_be_visible()
    assert me.everything("/me/blocks") == []


def test_invitations_go_live_and_a_removed_player_is_told_once(open_tab, me, rival):
    tab, game = open_tab("/", me, script=NO_PERIODIC_CHECK), Game(rival, max_seats=3)
    ok(rival.post(f"{game.path}/invitations", {"username": me.username}), 201)
    tab.sees("invites you")
    ok(rival.delete(f"{game.path}/invitations/{me.id}"), 204)
    expect(tab.page.get_by_text("invites you")).to_have_count(0)

    ok(game.join(me))
    tab.sees("2 of 3 seated")
    tab.visit("/help")
    ok(rival.delete(f"{game.path}/seats/1"))
    tab.visit("/").sees(f"You were removed from {rival.username}'s table")
    tab.press("Got it")
    tab.page.reload()
    ok(rival.post(f"{Game(rival).path}/invitations", {"username": me.username}), 201)
    tab.sees("invites you")
    expect(tab.page.get_by_text("You were removed")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "button", "lost"),
    [
        ("/new", "Make the table", "**/games"),
        ("/new/bots", "Start the game", "**/bots"),
        ("/", "Play two bots now", "**/entropy"),
    ],
)
def test_tapping_again_after_a_lost_answer_makes_one_table(open_tab, me, path, button, lost):
    tab = open_tab(path, me)
    with tab.losing_answers(lost):
        tab.press(button)
        tab.sees("The server cannot be reached")
    # A script, unlike a finger, could go on pressing a button that has left the page.
    tab.button(button).evaluate("b => setInterval(() => b.isConnected && b.click(), 5)")
    made = tab.game_path()
    tab.sees("Rules of this table")
    [game] = me.everything("/me/games")
    assert made == f"/games/{game['id']}"
    assert game["status"] == ("waiting" if path == "/new" else "active")


def test_a_double_tap_makes_one_guest_and_presses_nothing_on_the_next_screen(open_tab):
    tab, posted = open_tab("/"), []
    tab.page.on("request", lambda sent: posted.append(sent.url.rpartition("/")[2]))
    tab.double_tap("Play as a guest", between=tab.button("Play two bots now").wait_for)
    tab.page.get_by_role("link", name="With friends").click()
    expect(tab.field("Rated")).to_be_disabled()
    assert posted.count("guests") == 1 and "games" not in posted


def test_a_guest_is_invited_to_set_a_password_once_they_have_a_game(open_tab):
    tab = open_tab("/")
    tab.press("Play as a guest")
    tab.sees("No games yet")
    expect(tab.page.get_by_text("Keep your games")).to_have_count(0)
    Game(tab.player())
    tab.page.get_by_role("link", name="Set a password").click()
    expect(tab.button("Keep my account")).to_be_visible()
