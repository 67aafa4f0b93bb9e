"""A move at the browser table counts once, and the screen says what became of it."""

import re

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.tabs import NO_PERIODIC_CHECK, PHONE, REVEAL_STAYS
from tests.web.test_table import seated


def cut_off(tab):
    """Moves cannot get out, though the page still loads."""
    tab.page.route("**/moves", lambda route: route.abort())


def test_a_saved_bid_tapped_again_a_minute_later_is_the_bid_and_no_error(open_tab, site):
    game, keys = seated(site), []
    tab = open_tab("/help", game.mover)
    tab.install_clock()
    tab.visit(game.path).catch_up(tab.heading("Your turn"))

    def lose_every_answer(route):
        if route.request.url.endswith("/moves"):
            keys.append(route.request.headers["idempotency-key"])
            route.fetch()
        route.abort()

    tab.page.route("**/api/v1/**", lose_every_answer)
    tab.press("Bid 1 two")
    for _ in range(12):
        tab.page.clock.run_for(5000)
    tab.sees("Your bid of 1 two is waiting for the server")
    with tab.page.expect_request("**/moves") as again:
        tab.press("Bid 1 two")
    tab.page.unroute_all(behavior="wait")
    tab.page.clock.run_for(20_000)
    expect(tab.heading("Waiting for")).to_be_visible()
    assert {*keys} == {again.value.headers["idempotency-key"]}
    assert len(game.events("bid_placed")) == 1
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    tab.forgive("net::ERR_FAILED")


def test_a_saved_message_sent_again_a_minute_later_is_said_once(open_tab, site):
    game = seated(site)
    tab = open_tab("/help", game.mover)
    tab.install_clock()
    tab.visit(game.path).field("Message").fill("Once")
    tab.page.route("**/messages", lambda route: route.fetch() and route.abort())
    tab.press("Send")
    for _ in range(12):
        tab.page.clock.run_for(5000)
        tab.page.wait_for_timeout(50)
    tab.sees("cannot be reached")
    tab.page.unroute_all(behavior="wait")
    tab.press("Send")
    expect(tab.field("Message")).to_have_value("")
    assert len(game.players[0].everything(f"{game.path}/messages")) == 1
    tab.forgive("net::ERR_FAILED")


def test_a_move_tapped_offline_is_sent_on_reconnecting_from_any_screen(open_tab, site):
    game = seated(site)
    tab = open_tab("/help", game.mover)
    tab.install_clock()
    tab.visit(game.path).catch_up(tab.heading("Your turn"))
    with tab.page.expect_response("**/moves"), tab.offline():
        tab.press("Bid 1 two")
        tab.sees("is waiting for the server")
        expect(tab.button("More")).to_be_disabled()
        tab.page.evaluate("location.hash = '/help'")
        for _ in range(10):
            tab.page.clock.run_for(16_000)
    assert len(game.events("bid_placed")) == 1


def test_offline_an_action_is_refused_for_good_and_a_screen_loads_later(open_tab, site):
    game = seated(site, rules={"preset": "perudo"})
    ok(game.bid(2, 3))
    me = game.mover
    tab = open_tab(game.path, me)
    tab.catch_up(tab.heading("Your turn"))
    tab.page.get_by_text("Standing order").click()
    tab.page.get_by_role("textbox", name="Threes").fill("4")
    with tab.offline():
        tab.press("Save order")
        tab.press("Resign")
        tab.press("Yes, resign")
        expect(tab.page.get_by_text("You are offline, so this was not done")).to_have_count(2)
        tab.page.evaluate("location.hash = '/leaderboard'")
        tab.sees("This will load when you are back online")
    expect(tab.page.get_by_text("You are offline")).to_have_count(0)
    view = ok(me.get(game.path))
    assert (view["status"], view["you"]["standing_order"]) == ("active", {})

    tab.visit(game.path).catch_up(tab.heading("Your turn"))
    with tab.page.expect_response("**/moves"), tab.offline():
        tab.press("Exact")
        tab.sees("Your Exact is waiting for the server")


def test_windows_share_one_stream_and_another_takes_it_over(open_tab, site):
    count_streams = """{
        const made = [];
        window.EventSource = class extends EventSource {
            constructor(url) { made.push(super(url)); }
        };
        window.streams = () => made.filter((each) => each.readyState === 1).length;
    }"""
    game = seated(site)
    tab = open_tab(game.path, game.waiter, script=NO_PERIODIC_CHECK + count_streams)
    tab.page.wait_for_function("() => streams() === 1")
    newer = tab.context.new_page()
    newer.goto(f"{site}/#/help")
    newer.wait_for_function("() => streams() === 1")
    tab.page.wait_for_function("() => streams() === 0")
    ok(game.bid(2, 5))
    expect(tab.heading("Your turn")).to_be_visible()
    newer.close()
    tab.page.wait_for_function("() => streams() === 1")


def test_a_short_limit_leaves_time_for_the_reveal_and_a_replay_keeps_its_place(open_tab, site):
    game = seated(site, clock={"turn_seconds": 86_400, "game_seconds": 3600})
    loser = game.mover
    ok(game.bid(10, 6))
    tab = open_tab(game.path, loser)
    tab.catch_up(tab.heading("Waiting for"))
    # Only the wait for a reveal is this long, and it is not set at all if the reveal is cut short.
    tab.page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (work, ms) => {
            window.dwelt ||= ms > 5000 && ms <= 5500;
            return later(work, ms);
        };
    }""")
    ok(game.mover.post(f"{game.path}/moves", {"type": "call", "turn": 2}))
    tab.page.wait_for_function("() => window.dwelt")

    ok(game.resign(loser))
    tab.visit(f"{game.path}/replay").press("Forward")
    expect(tab.page).to_have_url(re.compile("step=2$"))
    tab.page.reload()
    tab.sees("Step 2 of")


def test_a_held_move_outlasts_a_reload_and_is_its_own_players_alone(open_tab, site):
    game = seated(site)
    me, rival = game.mover, game.waiter
    tab = open_tab(game.path, me)
    tab.catch_up(tab.heading("Your turn"))
    cut_off(tab)
    tab.press("More")
    tab.press("Bid 2 twos")
    tab.page.reload()
    tab.sees("Your bid of 2 twos is waiting")
    expect(tab.button("Bid 2 twos")).to_be_visible()
    assert tab.stored(f"moves.{me.id}")[game.id]["move"]["turn"] == 1
    assert tab.page.evaluate(f"localStorage['liarsdice.moves.{rival.id}']") is None
    tab.page.unroute("**/moves")
    tab.page.reload()
    expect(tab.heading("Waiting for")).to_be_visible()
    assert [event["data"]["quantity"] for event in game.events("bid_placed")] == [2]
    tab.forgive("net::ERR_FAILED")


def test_a_held_move_that_is_too_late_says_so_until_the_turn_changes(open_tab, site):
    game = seated(site)
    tab = open_tab(game.path, game.mover)
    tab.catch_up(tab.heading("Your turn"))
    cut_off(tab)
    tab.press("Bid 1 two")
    ok(game.bid(2, 5))
    expect(tab.heading("Waiting for")).to_be_visible()
    tab.page.unroute("**/moves")
    tab.sees("Your bid of 1 two came too late")
    ok(game.bid(3, 5))
    expect(tab.heading("Your turn")).to_be_visible()
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    assert len(game.events("bid_placed")) == 2
    tab.forgive("net::ERR_FAILED|409")


def test_an_order_saved_on_your_own_turn_starts_next_turn_and_offers_the_call(open_tab, site):
    game = seated(site)
    ok(game.bid(2, 3))
    tab = open_tab(game.path, game.mover, viewport=PHONE)
    tab.catch_up(tab.heading("Your turn"))
    tab.page.get_by_text("Standing order").click()
    tab.page.get_by_role("textbox", name="Threes").fill("2")
    tab.press("Save order")
    tab.sees("Your order starts next turn")
    tab.audit()
    tab.press("Withdraw order")
    expect(tab.page.get_by_role("textbox", name="Threes")).to_have_value("")
    tab.page.get_by_role("textbox", name="Threes").fill("2")
    tab.press("Save order")
    with tab.page.expect_response("**/moves"):
        tab.press("Call liar on 2 threes now")
    assert game.view()["last_round"]["ended_by"] == "call"


def test_a_call_by_standing_order_says_so_and_its_reveal_stays_a_tap_away(open_tab, site):
    game = seated(site)
    me = game.waiter
    tab = open_tab(game.path, me, viewport=PHONE, script=REVEAL_STAYS)
    tab.sees("No bid yet")
    ok(me.put(f"{game.path}/standing-order", {"call_at": {"6": 4}}))
    ok(game.bid(4, 6))
    tab.sees("Called by standing order")
    tab.press("Next round")
    tab.page.get_by_text("Last reveal").click()
    reveal = tab.page.locator(".last-reveal")
    expect(reveal).to_contain_text("You called liar on 4 sixes by standing order")
    expect(reveal.get_by_role("img", name="Dice:")).to_have_count(2)


def test_the_servers_moves_for_you_show_without_pushing_the_picker_away(open_tab, site):
    game = seated(site)
    me = game.mover
    for quantity in range(1, 9):
        ok(game.bid(quantity, 2))
    tab = open_tab("/help", me, viewport=PHONE)

    def made_for_me_long_ago(route):
        answer = route.fetch()
        log = answer.json()
        for event in log["results"]:
            event["at"] = "2020-01-01T00:00:00Z"
            if event["type"] == "bid_placed":
                event["data"]["auto"] = event["data"]["quantity"] % 2 == 1
        route.fulfill(response=answer, json=log)

    tab.page.route("**/events?*", made_for_me_long_ago)
    done = tab.visit(game.path).page.get_by_role("list", name="Done for you")
    expect(done.get_by_role("listitem")).to_have_count(4)
    expect(done).to_contain_text("You ran out of time. The server bid 7 twos for you")
    expect(tab.button("Liar!")).to_be_in_viewport(ratio=1)


def test_a_game_against_bots_that_times_out_says_who_ran_out_of_time(open_tab, site):
    me = Player.registered(url=site)
    game = Game(me, clock={"turn_seconds": 2, "max_missed": 1})
    ok(me.post(f"{game.path}/bots", {"level": "easy"}))
    tab = open_tab(game.path, me)
    tab.catch_up(tab.heading("You ran out of time"))
    tab.sees(re.compile("not rated"))


def test_a_vacation_says_whose_it_is_and_until_when(open_tab, site):
    game = seated(site)
    away = game.mover
    ok(away.put("/me/vacation", {"days": 3}))
    tab = open_tab(game.path, game.waiter)
    tab.sees(re.compile(f"paused while {away.username} is on vacation, until .*20"))

    quick = Game(away, game.waiter, clock={"turn_seconds": 600})
    tab.visit(quick.path).page.get_by_text("10 minutes a turn").wait_for()
    expect(tab.page.locator("main")).not_to_contain_text("vacation", ignore_case=True)


def test_double_taps_count_once(open_tab, site):
    me = Player.registered(url=site)
    game = Game(me, max_seats=5)
    tab = open_tab(game.path, me)
    for level in ("easy", "normal", "hard"):
        tab.double_click(f"Add {level} bot")
        expect(tab.button(f"Remove {level.title()} bot 1")).to_be_visible()
    tab.double_tap("Remove Easy bot 1", between=lambda: tab.sees("3 of 5 seated"))
    tab.field("Message").fill("Once")
    tab.double_click("Send")
    expect(tab.page.locator(".said")).to_have_text(["Once"])
    tab.double_tap("Hide talk", between=tab.button("Show talk").wait_for)
    expect(tab.button("Show talk")).to_be_visible()
    tab.double_click("Start now")
    tab.catch_up(tab.heading("Your turn"))
    before = game.view()
    assert len(before["seats"]) == 3
    # The bots hand the turn back within seconds, so the page itself notes that it went.
    tab.page.evaluate("""() => {
        const look = () => {
            window.turnWent ||= document.querySelector(".controls h2").textContent !== "Your turn";
        };
        const changes = {subtree: true, childList: true, characterData: true};
        new MutationObserver(look).observe(document.querySelector(".controls"), changes);
    }""")
    tab.double_click(re.compile("^(Bid |Liar!)"))
    tab.page.wait_for_function("() => window.turnWent")
    mine = [e for e in game.events() if 0 in (e["data"].get("by"), e["data"].get("seat"))]
    assert len([e for e in mine if e["seq"] > before["version"]]) == 1
    expect(tab.page.get_by_role("alert")).to_have_count(0)
