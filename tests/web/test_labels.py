"""Programs and apps' players are labelled, and a host can keep programs out."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok, refused
from tests.support.service_apps import ServiceApp
from tests.support.tabs import PHONE
from tests.support.tournaments import Event


@pytest.fixture
def me(site):
    return Player.registered(url=site)


@pytest.fixture
def program(site):
    player = Player.registered(url=site)
    ok(player.patch("/me", {"automated": True}))
    return player


def member_of(name, owner, site_sql):
    app = ServiceApp(owner, name)
    site_sql("UPDATE players_serviceapp SET approved_at = datetime('now')")
    return app.sign_in().member("U012AB", username="Kim")


def test_a_table_its_row_and_a_profile_say_who_is_not_a_person(open_tab, site_sql, me, program):
    game = Game(me, program, member_of("<b>Dice</b> Room", me, site_sql))
    tab = open_tab("/", me, viewport=PHONE)
    for path, where in (("/", ".game-row"), (game.path, ".seat")):
        labels = tab.visit(path).page.locator(f"{where} .label")
        expect(labels).to_have_text(["program", "via <b>Dice</b> Room"])
    for player in game.players[1:]:
        ok(game.resign(player))
    tab.visit(f"/players/{program.id}").sees("A program plays this account.")
    tab.sees("In 1 game together, you finished ahead in 1 and behind in 0.")
    tab.audit()


def test_a_long_label_leaves_the_standings_on_a_phones_screen(open_tab, site_sql, me):
    member = member_of("The Thursday Night Dice Room", me, site_sql)
    event = Event(me, [me, member]).start()
    tab = open_tab(event.path, me, viewport=PHONE)
    expect(tab.page.locator(".standings .label")).to_be_visible()
    tab.audit()


def test_a_host_bars_programs(open_tab, me, program):
    tab = open_tab("/new", me)
    tab.field("No programs").check()
    tab.field("Public: list it in the lobby").check()
    tab.press("Make the table")
    refused(program.post(f"{tab.game_path()}/join"), 403, "forbidden")
