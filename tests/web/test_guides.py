"""Choosing a preset, seeing how it differs from classic, and learning it in a guided round."""

import re
from uuid import UUID

import pytest
from playwright.sync_api import expect

from games.engine.rules import PRESETS, changed, resolve
from games.words.labels import label
from games.words.meanings import ABOUT_PRESETS, MEANINGS
from games.words.rules import differences
from tests.support.clients import Game, Player, ok
from tests.support.tabs import PHONE
from tests.support.waiting import wait_until


@pytest.mark.parametrize(
    ("preset", "page", "seats", "lesson"),
    [
        ("dudo", "/new", 3, "direction|Pass claims|has passed|Exact|blind|one die"),
        ("dahua", "/", 3, "pure"),
        ("boxed", "/match", 2, "show some of your dice|stars|larger number"),
    ],
)
def test_a_guided_round_teaches_its_presets_own_moves(
    open_tab, site, site_sql, preset, page, seats, lesson
):
    def once_the_turn_is_safe(route):
        """A bot may end the round out of turn, some seconds into the player's turn."""
        game_id = UUID(route.request.url.rpartition("/")[2]).hex
        safe = "SELECT 1 FROM games_game WHERE id = ? AND turn_seat = 0 AND bots_wait_until IS NULL"
        wait_until(lambda: site_sql(safe, game_id))
        route.fallback()

    tab = open_tab(page, Player.registered(url=site), viewport=PHONE)
    tab.page.route(re.compile(r"/api/v1/games/[\w-]+$"), once_the_turn_is_safe)
    tab.press(f"Learn {label(preset)} in a guided round")
    view = ok(tab.player().get(tab.game_path()))
    assert (view["rules"]["preset"], len(view["seats"])) == (preset, seats)
    tab.catch_up(tab.button("Hint"))
    guide = tab.page.get_by_role("complementary", name="Guide")
    expect(guide).to_contain_text(re.compile(lesson))
    tab.press("Hint")
    tab.sees(re.compile("Master .*(opens|raises|calls|passes|doubts|says)"))
    assert tab.layout_faults() == []


def test_a_hint_is_shown_where_master_makes_no_bid(open_tab, site):
    def advise_a_call(route):
        advice = [{"move": {"type": "call"}, "probability": 1}]
        route.fulfill(json=route.fetch().json() | {"advice": advice})

    tab = open_tab("/", Player.registered(url=site))
    tab.page.route("**/hint", advise_a_call)
    tab.press("Learn Common in a guided round")
    tab.catch_up(tab.button("Hint"))
    tab.press("Hint")
    tab.sees("Master calls here.")
    tab.page.unroute_all(behavior="wait")


def test_someone_about_to_join_sees_what_differs_from_classic(open_tab, site):
    rules = {"preset": "dudo", "dice": 4}
    game = Game(Player.registered(url=site), rules=rules, visibility="public")
    tab = open_tab(game.path, viewport=PHONE)
    tab.sees("Dudo with 1 house rule")
    listed = tab.page.locator(".differences li")
    expect(listed).to_contain_text(differences(resolve(**rules)))
    expect(listed.filter(has_text="House rule")).to_contain_text(["4 dice"])
    tab.visit("/help")
    for preset in list(PRESETS.values())[1:]:
        tab.page.get_by_text(str(ABOUT_PRESETS[preset.rules.preset])).click()
        name, value = changed(preset.rules).popitem()
        tab.sees(str(MEANINGS[name].values[value]))


def test_a_house_rule_is_listed_once_in_the_tables_own_words(open_tab, site):
    game = Game(Player.registered(url=site), rules={"exact": "calza"}, visibility="public")
    tab = open_tab(game.path)
    expect(tab.page.locator(".differences li")).to_have_text([re.compile("^House rule On your")])


def test_a_tournament_with_house_rules_is_not_called_classic(open_tab, site):
    me = Player.registered(url=site)
    made = ok(me.post("/tournaments", {"name": "Friday", "rules": {"dice": 3}}), 201)
    tab = open_tab(f"/tournaments/{made['id']}", me)
    tab.sees(re.compile("a turn · Classic with 1 house rule"))
    expect(tab.page.get_by_text("Classic rules")).to_have_count(0)


def test_the_review_and_the_dice_check_follow_a_doubted_pass(open_tab, site):
    game = Game(*(Player.registered(url=site) for _ in range(3)), rules="dudo")
    ok(game.bid(2, 3))
    ok(game.mover.post(f"{game.path}/moves", {"type": "pass"}))
    ok(game.call())
    for player in game.players[1:]:
        ok(game.resign(player))
    tab = open_tab(game.path, game.players[0])
    tab.press("Verify these dice")
    tab.sees("Verified.")
    tab.visit(f"{game.path}/replay?step=3")
    expect(tab.page.locator(".verdict")).to_contain_text("passed")
    tab.press("Forward")
    expect(tab.page.locator(".verdict")).to_contain_text("doubted a pass")


@pytest.mark.parametrize("preset", ["boxed", "dahua"])
def test_the_dice_check_and_the_review_follow_the_new_moves(open_tab, site, preset):
    game = Game(Player.registered(url=site), Player.registered(url=site), rules=preset)
    mover = game.mover
    tab = open_tab(game.path, mover, viewport=PHONE)
    tab.catch_up(tab.heading("Your turn"))
    die = ok(mover.get(game.path))["you"]["dice"][0]
    extra = {"show": [die]} if preset == "boxed" else {"pure": True}
    ok(mover.post(f"{game.path}/moves", {"type": "bid", "quantity": 4, "face": 2} | extra))
    noted = "1:1" if preset == "boxed" else "1"
    tab.page.wait_for_function(
        "name => Object.values(JSON.parse(localStorage['liarsdice.games']))[0].hands?.[name]",
        arg=noted,
    )
    ok(game.call())
    ok(game.resign(mover))
    tab.catch_up(tab.button("Verify these dice"))
    tab.press("Verify these dice")
    tab.sees("Verified.")

    notes = tab.stored("games")
    next(iter(notes.values()))["hands"][noted]["dice"][0] += 1
    tab.page.evaluate("notes => localStorage['liarsdice.games'] = JSON.stringify(notes)", notes)
    tab.press("Verify these dice")
    tab.sees("You were shown other dice in round 1.")

    tab.visit(f"{game.path}/replay?step=2")
    told = "One die was shown" if preset == "boxed" else "pure"
    expect(tab.page.locator(".verdict")).to_contain_text(told)
