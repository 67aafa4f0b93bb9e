"""Playing at the browser table, in real Chromium."""

import copy
import re

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.tabs import PHONE

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def seated(site, count=2, **setup):
    return Game(*(Player.registered(url=site) for _ in range(count)), **setup)


def take_turn(tab):
    """Call if there is a bid, or else open with the one on offer."""
    tab.catch_up(tab.heading("Your turn"))
    tab.press("Liar!" if tab.button("Liar!").count() else re.compile("^Bid "))


def test_two_browsers_finish_a_game_through_an_invite_link_though_one_goes_offline(open_tab, site):
    host = open_tab("/new", Player.registered(url=site))
    host.page.get_by_text("House rules").click()
    host.field("Dice").select_option("1")
    host.audit()
    host.press("Make the table")
    link = host.field("Invite link").input_value()
    host.audit()

    guest = open_tab(link.split("#")[1], viewport=PHONE, scheme="dark")
    expect(guest.page.get_by_role("listitem").filter(has_text="House rule")).to_contain_text("1 di")
    guest.audit()
    guest.press("Sit down as a guest")
    host.sees("Bids this round")
    view = ok(host.player().get(host.game_path()))
    assert [len(entropy) for entropy in view["fairness"]["entropy"]] == [32, 32]
    first, second = (host, guest) if view["turn"]["seat"] == 0 else (guest, host)

    expect(second.heading("Waiting for")).to_be_visible()
    with second.offline():
        take_turn(first)
        expect(first.heading("Waiting for")).to_be_visible()
    expect(second.heading("Your turn")).to_be_visible()
    second.sees("Twos locked")
    second.audit()
    with second.offline():
        second.press("Liar!")
        second.sees("Your call is waiting for the server")

    for tab in (host, guest):
        expect(tab.heading("won the game")).to_be_visible()
        tab.press("Verify these dice")
        tab.sees("your own randomness went into every roll")
    outcome = ok(host.player().get(host.game_path()))["last_round"]
    expect(host.page.locator(".table .die.counted")).to_have_count(outcome["count"])
    guest.audit()

    old = host.game_path()
    host.press("Rematch")
    # The host's entropy follows in a second request, which a game that has started refuses.
    host.sees("1 of 2 seated")
    guest.press("Join the rematch")
    for tab in (host, guest):
        tab.sees("No bid yet")
    assert host.game_path() == guest.game_path() != old


def test_a_guest_plays_bots_by_keyboard_and_then_keeps_the_account(open_tab, site):
    tab = open_tab("/")
    tab.audit()
    tab.press("Play as a guest")
    tab.page.get_by_role("link", name="Against bots").click()
    tab.field("Players").select_option("2")
    tab.press("Start the game")
    tab.catch_up(tab.heading("Your turn"))
    path, me = tab.game_path(), tab.player()
    view = ok(me.get(path))
    assert len(view["fairness"]["entropy"][0]) == 32
    dice = ", ".join(map(str, view["you"]["dice"]))
    expect(tab.page.get_by_role("img", name="Dice:")).to_have_accessible_name(f"Dice: {dice}")

    expect(tab.page.get_by_role("radio", checked=True)).to_be_focused()
    tab.page.keyboard.press("ArrowUp")
    lowest = view["you"]["legal"]["bids"][0]
    expect(tab.button(re.compile(f"^Bid {lowest['min'] + 1} "))).to_be_visible()
    with tab.page.expect_response("**/moves"):
        tab.page.keyboard.press("Enter")
    bid = ok(me.get(f"{path}/events?after={view['version']}"))["results"][0]["data"]
    assert (bid["quantity"], bid["face"]) == (lowest["min"] + 1, lowest["face"])

    tab.press("Resign")
    tab.press("Yes, resign")
    tab.catch_up(tab.heading("won the game"))
    tab.page.evaluate("""() => {
        const ask = fetch;
        window.unanswered = 0;
        window.fetch = (...request) => (unanswered++, ask(...request).finally(() => unanswered--));
    }""")
    tab.visit("/settings")
    tab.field("Username").fill("kept")
    tab.field("New password").fill("a long phrase")
    tab.press("Keep my account")
    tab.sees("The account is yours")
    # Until the account has been fetched again, signing out asks what it asks of a guest.
    tab.sees("Signed in as kept.")
    # Its lists are then fetched again too, and would be refused if signing out overtook them.
    tab.page.wait_for_function("() => unanswered === 0")
    tab.press("Sign out")
    tab.field("Password").fill("a long phrase")
    tab.field("Username").fill("kept")
    tab.press("Sign in")
    tab.sees("You came 2nd")


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(open_tab, site):
    game, sent = seated(site), []
    tab = open_tab(game.path, game.mover)

    def lose_the_first_answer(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data_json))
        answer = route.fetch()
        route.fulfill(response=answer) if len(sent) > 1 else route.abort()

    tab.page.route("**/moves", lose_the_first_answer)
    with tab.page.expect_response("**/moves") as repeated:
        take_turn(tab)
    assert repeated.value.status == 200
    assert sent == [(sent[0][0], {"type": "bid", "quantity": 1, "face": 2, "turn": 1})] * 2
    assert len(game.events("bid_placed")) == 1
    tab.forgive("net::ERR_FAILED")


def test_the_stream_is_opened_again_after_a_503(open_tab, site):
    game = seated(site)
    tab = open_tab("/help", game.waiter)
    down = True
    # The route stays, because a request that starts while it is being removed can hang.
    tab.page.route(
        "**/me/stream?*", lambda route: route.fulfill(status=503) if down else route.fallback()
    )
    tab.visit(game.path).page.reload()
    tab.sees("Reconnecting")
    down = False
    expect(tab.page.get_by_text("Reconnecting")).to_be_hidden()
    ok(game.bid(2, 5))
    expect(tab.button("Bid 3 fives")).to_be_visible()
    tab.forgive("503")


def test_the_picker_offers_only_legal_moves_and_an_order_calls_for_you(open_tab, site):
    game = seated(site)
    me, rival = game.waiter, game.mover
    ok(game.bid(9, 4))
    tab = open_tab(game.path, me)
    tab.catch_up(tab.button("Bid 10 fours"))
    faces = tab.page.get_by_role("radio")
    assert faces.evaluate_all("all => all.map(face => +!face.disabled)") == [0, 0, 0, 1, 1, 1]
    expect(tab.button("More")).to_be_disabled()
    expect(tab.button("Fewer")).to_be_disabled()
    expect(tab.button("Exact")).to_have_count(0)
    tab.page.get_by_role("radio", name="Fives").check()
    tab.press("Bid 10 fives")
    expect(tab.heading("Waiting for")).to_be_visible()

    tab.page.get_by_text("Standing order").click()
    tab.page.get_by_role("textbox", name="Sixes").fill("4")
    tab.press("Save order")
    tab.sees("You will call at 4 sixes")
    assert ok(game.bid(4, 6, rival))["last_round"]["ended_by"] == "call"


def test_a_spectator_follows_each_bid_and_sees_no_hand_before_the_reveal(open_tab, site):
    game = seated(site, visibility="public")
    tab = open_tab("/lobby")
    tab.page.get_by_role("link", name=game.players[0].username).click()
    tab.sees("You are watching")
    tab.page.evaluate("""() => {
        const table = document.querySelector(".table");
        window.shown = new Set();
        const look = () => shown.add([
            table.querySelector(".standing .bid")?.ariaLabel ?? "no bid",
            table.querySelectorAll(".hand:not(.hidden)").length,
        ].join());
        new MutationObserver(look).observe(table, {subtree: true, childList: true});
    }""")
    ok(game.bid(2, 3))
    ok(game.bid(3, 3))
    ok(game.resign(game.mover))
    expect(tab.heading("won the game")).to_be_visible()
    shown = [each for each in tab.page.evaluate("[...shown]") if each != "no bid,0"]
    assert shown == ["2 threes,0", "3 threes,0", "no bid,2"]


def test_names_and_messages_stay_text(open_tab, site):
    game = seated(site)
    rival = game.players[1]
    tab = open_tab("/help", game.players[0])

    # The server refuses such a name, but the page must not rely on that.
    def rename(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace(f'"{rival.username}"', name))

    name = f'"{MARKUP}"'
    tab.page.route(f"**{game.path}", rename)
    tab.visit(game.path)
    expect(tab.page.locator(".plate").filter(has_text=MARKUP)).to_be_visible()
    ok(rival.post(f"{game.path}/messages", {"text": MARKUP}), 201)
    expect(tab.page.locator(".said")).to_have_text([MARKUP])
    tab.field("Message").fill("<script>alert(2)</script>")
    tab.press("Send")
    expect(tab.page.locator(".said")).to_have_text([MARKUP, "<script>alert(2)</script>"])
    expect(tab.page.locator("#app img, #app script")).to_have_count(0)
    tab.page.unroute_all(behavior="wait")


def test_verify_passes_a_true_export_and_fails_each_tampered_one(open_tab, site):
    game = seated(site, rules={"dice": 2})
    tab = open_tab(game.path, game.players[0])
    tab.sees("Bids this round")
    game.finish()
    tab.catch_up(tab.button("Verify these dice"))
    tab.press("Verify these dice")
    tab.sees("Verified.")

    true = ok(game.players[0].get(f"{game.path}/export"))
    other = seated(site, rules={"dice": 1})
    other.finish()
    die, count, seed = (copy.deepcopy(true) for _ in range(3))
    dice = die["rounds"][1]["hands"][0]["dice"]
    dice[0] = dice[0] % 6 + 1
    next(e for e in count["events"] if e["type"] == "round_ended")["data"]["count"] += 1
    seed["fairness"]["seed"] = "0" * 64
    for fault, record in {
        "The dice of round 2 are not": die,
        "Round 1 was miscounted": count,
        "The seed does not match": seed,
        "record and this page disagree": true | {"winner": 1 - true["winner"]},
        "not the one that this browser noted": ok(other.players[0].get(f"{other.path}/export")),
    }.items():
        tab.page.route("**/export", lambda route, _, record=record: route.fulfill(json=record))
        tab.press("Verify these dice")
        tab.sees(re.compile(f"Verification failed.*{fault}"))


def test_a_replay_steps_through_every_deal_bid_and_reveal(open_tab, site):
    game = seated(site, rules={"dice": 2}, visibility="public")
    game.finish()
    rounds = game.players[0].everything(f"{game.path}/rounds")
    tab = open_tab(game.path)
    tab.page.get_by_role("link", name="Replay").click()
    told = tab.page.get_by_role("region", name="Replay").get_by_role("status")
    for each in rounds:
        expect(told).to_contain_text(f"Round {each['number']}: {each['dice_in_play']} dice")
        shown = tab.page.locator(".table .hand").evaluate_all("all => all.map(h => h.ariaLabel)")
        assert shown == [f"Dice: {', '.join(map(str, h['dice']))}" for h in each["hands"]]
        tab.press("Forward")
        expect(told).to_contain_text("bid 1 two")
        tab.press("Forward")
        expect(tab.page.locator(".table .die.counted")).to_have_count(each["outcome"]["count"])
        if each is not rounds[-1]:
            tab.press("Forward")
    expect(told).to_contain_text("won the game")
    tab.audit()
    tab.press("Back")
    expect(told).to_contain_text("bid 1 two")


def test_ten_players_fit_a_small_phone(open_tab, site):
    names = [f"{'M' * 31}{number}" for number in range(10)]
    players = [Player(site) for _ in names]
    for player, name in zip(players, names, strict=True):
        player.signed_in(ok(player.post("/guests", {"username": name}), 201))
    game = Game(*players, rules={"preset": "perudo", "dice": 6})
    for quantity in range(20, 30):
        ok(game.bid(quantity, 6))
    tab = open_tab(game.path, game.mover, viewport=PHONE)

    def check():
        boxes = [part.bounding_box() for part in tab.page.locator(".seat, .middle > *").all()]
        assert len(boxes) > 10
        for index, a in enumerate(boxes):
            assert a["x"] >= 0 and a["x"] + a["width"] <= PHONE["width"]
            for b in boxes[:index]:
                assert any(
                    a[at] + a[size] <= b[at] + 1 or b[at] + b[size] <= a[at] + 1
                    for at, size in (("x", "width"), ("y", "height"))
                )
        tab.audit()

    tab.catch_up(tab.button("Exact"))
    check()
    for player in players[1:]:
        ok(game.resign(player))
    tab.visit(f"{game.path}/replay").field("Step").fill("12")
    tab.sees("Round void")
    check()
