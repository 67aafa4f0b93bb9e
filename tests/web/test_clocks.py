"""Paces, banks, limits and many games at once, in the browser."""

import re
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest
from playwright.sync_api import expect

from benchmarks.lengths import expected_turns
from games.engine.rules import resolve
from tests.support.clients import Game, Player, ok
from tests.support.tabs import PHONE
from tests.web.test_table import seated

HOUR, DAY = 3600, 86400


def pace(tab, name):
    return tab.page.locator(".pace-list label").filter(has_text=name)


@pytest.fixture
def age(site_sql):
    """Has a game start so much earlier, and the sweep look at it.

    The shared server's outages and maintenance so far then fall within the game and put its limit
    off. So to have time called, go well past the limit.
    """

    def age(game, seconds):
        site_sql(
            "UPDATE games_game SET started_at = datetime(started_at, ?), wake_at = datetime('now'),"
            " revision = revision + 1 WHERE id = ?",
            f"-{seconds} seconds",
            UUID(game.id).hex,
        )

    return age


def come_back(tab, game):
    """Opens the table as if its moves had been made long ago."""

    def long_ago(route):
        answer = route.fetch()
        log = answer.json()
        for event in log["results"]:
            event["at"] = "2020-01-01T00:00:00Z"
        route.fulfill(response=answer, json=log)

    tab.page.route("**/events?*", long_ago)
    tab.visit(game.path).sees("While you were away")
    tab.page.unroute("**/events?*", long_ago)


def test_each_pace_says_how_long_these_seats_and_rules_take_and_the_detail_is_sent(open_tab, site):
    me = Player.registered(url=site)
    tab = open_tab("/new", me, viewport=PHONE)
    expect(tab.field("Time bank")).to_be_hidden()
    tab.field("Players").select_option("4")
    tab.field("Perudo").check()
    turns = expected_turns(4, resolve("perudo"))
    expect(pace(tab, "Live")).to_contain_text(f"About {round(turns * 10 / 60)} minutes")
    expect(pace(tab, "Relaxed")).to_contain_text(f"About {round(turns * 10 / 60) + 8} hours")
    expect(pace(tab, "By the day")).to_contain_text(f"About {round(turns / 4)} days")
    tab.sees(f"If every turn runs to its end, it is {round(turns)} days, plus quiet hours and vac")

    pace(tab, "Relaxed").click()
    tab.sees("if players take 10 minutes a move and sleep 8 hours a night")
    tab.page.get_by_text("Clock details").click()
    tab.field("Time bank").select_option(label="4 hours")
    tab.field("Limit on the game").select_option(label="8 hours")
    tab.field("Quiet hours stop the clock").uncheck()
    tab.sees("Time will probably be called first, after 8 hours")
    expect(pace(tab, "Relaxed")).to_contain_text("Ends after 8 hours")
    assert tab.layout_faults() == []
    tab.audit()
    tab.press("Make the table")
    assert ok(me.get(tab.game_path()))["clock"] == {
        "turn_seconds": HOUR,
        "bank_seconds": 4 * HOUR,
        "game_seconds": 8 * HOUR,
        "max_missed": 3,
        "quiet_hours": False,
    }

    tab.visit("/match").page.get_by_text("Clock details").click()
    expect(tab.page.get_by_role("radio", name="Live")).to_be_checked()
    expect(tab.field("Time bank").or_(tab.field("Limit on the game"))).to_have_count(0)


def test_the_bank_and_the_limit_are_shown_before_joining(open_tab, site):
    host, me = Player.registered(url=site), Player.registered(url=site)
    clock = {"turn_seconds": HOUR, "bank_seconds": 300, "game_seconds": DAY, "quiet_hours": False}
    game = Game(host, max_seats=7, visibility="public", clock=clock)
    ok(host.post(f"{game.path}/invitations", {"username": me.username}), 201)
    tab = open_tab("/", me, viewport=PHONE)
    for path in ("/", "/lobby?max_seats=7"):
        row = tab.visit(path).page.get_by_role("listitem").filter(has_text=host.username)
        expect(row).to_contain_text("1 hour a turn · bank of 5 minutes · ends within 1 day")
        expect(row).to_contain_text("No quiet hours")
    tab.visit(game.path).sees("Time is called 1 day after the start")
    tab.sees("Each player has a bank of 5 minutes")
    ok(host.post(f"{game.path}/leave"))


def test_the_mover_is_seen_to_draw_on_their_bank_which_stays_smaller(open_tab, site, site_sql):
    game = seated(site, clock={"turn_seconds": 2, "bank_seconds": 600})
    tab = open_tab(game.path, game.mover)
    tab.sees("You are drawing on your bank")
    expect(tab.page.locator(".near .bank.drawing")).to_contain_text("Bank 9:")
    expect(tab.page.locator(".far .bank")).to_have_text("Bank 10:00")
    # A stall of the server is given back as an outage, which could refill the bank.
    site_sql(
        "UPDATE games_game SET deadline = datetime(deadline, '-5 seconds'),"
        " revision = revision + 1 WHERE id = ?",
        UUID(game.id).hex,
    )
    tab.press("Bid 1 two")
    tab.sees("They are drawing on their bank")
    expect(tab.page.locator(".near .bank:not(.drawing)")).to_contain_text("Bank 9:")


def test_the_time_left_allows_for_quiet_hours_and_says_so(open_tab, site):
    players, now = [Player.registered(url=site) for _ in "ab"], datetime.now(UTC)
    hours = {"from": f"{now:%H}:00", "to": f"{now + timedelta(hours=6):%H}:00"}
    for player in players:
        ok(player.patch("/me", {"quiet_hours": hours}))
    game = Game(*players, clock={"turn_seconds": HOUR})
    tab = open_tab(game.path, game.mover)
    tab.sees("The clock stands still in your quiet hours")
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile("^[567] h"))


def test_a_crowded_game_nears_its_limit_and_is_called_and_verifies(open_tab, site, age):
    players = [Player.registered(f"{'W' * 30}T{number}", url=site) for number in range(10)]
    game = Game(*players, clock={"turn_seconds": DAY, "bank_seconds": 45000, "game_seconds": DAY})
    loser = game.mover
    ok(game.bid(50, 6))
    ok(game.call())
    ok(game.bid(1, 2))
    tab = open_tab("/help", game.mover, viewport=PHONE)
    come_back(tab, game)
    expect(tab.page.locator(".limit:not(.soon)")).to_contain_text("Time is called in 2")
    assert tab.layout_faults() == []

    age(game, DAY - HOUR // 2)
    soon = tab.page.locator(".limit.soon")
    while not soon.is_visible():
        tab.page.reload()
        tab.sees("Time is called in")
    tab.sees("Time will be called before this turn runs out")
    assert tab.layout_faults() == []
    tab.audit()

    age(game, DAY)
    tab.catch_up(tab.page.get_by_text("Time was called after 1 day"))
    expect(tab.page.locator(".middle")).to_contain_text("Time called")
    places = tab.page.locator(".places li")
    expect(places.first).to_contain_text(re.compile("1st.*5 dice, .* of clock used"))
    expect(places.last).to_have_text(re.compile(f"10th.*{loser.username}\\s*4 dice$"))
    expect(tab.page.locator(".table").get_by_text("10th place")).to_be_visible()
    assert tab.layout_faults() == []
    tab.press("Verify these dice")
    tab.sees("Verified.")

    def forged(route):
        answer = route.fetch()
        record = answer.json()
        record["winner"] = (record["winner"] + 1) % 10
        route.fulfill(response=answer, json=record)

    tab.page.route("**/export*", forged)
    tab.press("Verify these dice")
    tab.sees("The places do not follow")

    tab.visit(f"{game.path}/replay").field("Step").press("End")
    tab.sees("Time was called, so the round is void. Places go by dice held")
    tab.sees(f"{loser.username} came 10th with 4 dice")
    expect(tab.visit("/").page.locator(".game-row")).to_contain_text("Time called")


def test_a_player_who_sits_out_the_clock_is_warned_and_told_why_they_lost(
    open_tab, site, site_sql, age
):
    game = seated(site, clock={"turn_seconds": DAY, "game_seconds": HOUR})
    ok(game.bid(1, 2))
    tab = open_tab(game.path, game.mover, viewport=PHONE)

    def has_used(minutes):
        site_sql(
            "UPDATE games_seat SET clock_used = ? WHERE game_id = ? AND number = ?",
            *(minutes * 60, UUID(game.id).hex, game.view()["turn"]["seat"]),
        )
        tab.page.reload()

    has_used(25)
    tab.sees("Move soon, or you count as stalling")
    assert tab.layout_faults() == []
    has_used(31)
    tab.sees("You count as stalling")
    age(game, 2 * HOUR)
    tab.catch_up(tab.page.get_by_text("Time was called after 1 hour"))
    expect(tab.page.locator(".places li").last).to_contain_text("behind the rest for stalling")
    tab.press("Verify these dice")
    tab.sees("Verified.")


def test_a_game_called_before_any_move_is_shown_as_cancelled(open_tab, site, age):
    game = seated(site, clock={"turn_seconds": DAY, "game_seconds": HOUR})
    tab = open_tab(game.path, game.mover)
    age(game, 2 * HOUR)
    tab.catch_up(tab.heading("Time was called before any person had moved"))
    tab.press("Verify these dice")
    tab.sees("Verified.")


def waiting_for(me, site, **clock):
    game = Game(me, Player.registered(url=site), clock=clock)
    if game.mover is not me:
        ok(game.bid(1, 2))
    return game


def test_one_tap_after_each_move_leads_through_the_games_from_the_most_urgent(open_tab, site):
    me = Player.registered(url=site)
    first = waiting_for(me, site, turn_seconds=3 * DAY)
    slow = waiting_for(me, site, turn_seconds=DAY)
    ending = waiting_for(me, site, turn_seconds=7 * DAY, game_seconds=HOUR)
    tab = open_tab(first.path, me, viewport=PHONE)
    onward = tab.page.get_by_role("link", name="Next game")
    for game in (ending, slow, None):
        tab.catch_up(tab.heading("Your turn"))
        expect(onward).to_have_count(0)
        tab.press(re.compile("^Bid "))
        expect(tab.heading("Waiting for")).to_be_visible()
        if game:
            expect(onward).to_be_in_viewport(ratio=1)
            assert tab.layout_faults() == []
            onward.click()
            expect(tab.page).to_have_url(re.compile(game.path))
    expect(onward).to_have_count(0)
    ok(first.bid(5, 6))
    expect(onward).to_have_attribute("href", f"#{first.path}")


def test_what_was_missed_comes_before_the_picker_and_a_phone_shows_both(open_tab, site):
    game = seated(site, 4)
    me = game.mover
    ok(game.bid(1, 2))
    ok(game.bid(20, 6))
    ok(game.call())
    for quantity in range(1, 5):
        if game.mover is not me:
            ok(game.bid(quantity, 2))
    tab = open_tab("/help", me, viewport=PHONE)
    come_back(tab, game)
    missed, picker = tab.page.locator(".missed"), tab.page.locator(".picker")
    told = tab.page.get_by_role("group", name="What you missed")
    expect(told).to_contain_text("called liar on 20 sixes")
    expect(told).not_to_contain_text("You bid")
    expect(missed.get_by_role("img", name="Dice:")).to_have_count(4)
    assert missed.bounding_box()["y"] < picker.bounding_box()["y"]
    for shown in (tab.page.locator(".near .hand"), missed, tab.button("Liar!")):
        expect(shown).to_be_in_viewport(ratio=1)
    tab.press("Got it")
    expect(missed).to_be_hidden()
    expect(picker).to_be_in_viewport(ratio=1)
