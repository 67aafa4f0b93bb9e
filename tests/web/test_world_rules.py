"""Dudo, the bar game and the boxed game, each played to its end on a small phone."""

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok

SMALL_PHONE = {"width": 360, "height": 640}


def table_of_three(open_tab, site, **rules):
    """Return the game, and its players in turn from the opener, whose tab it opens."""
    game = Game(*(Player.registered(url=site) for _ in range(3)), rules=rules)
    opener = game.view()["turn"]["seat"]
    players = [game.player_at((opener + step) % 3) for step in range(3)]
    tab = open_tab(game.path, players[0], viewport=SMALL_PHONE)
    tab.sees("Your turn")
    return game, tab, *players


def make(tab, button):
    """Press a move's button, and return the view that the server answers with."""
    tab.catch_up(tab.button(button))
    # Playwright scrolls the page when it waits for an earlier button to take a tap.
    tab.page.evaluate("scrollTo(0, 0)")
    expect(tab.button(button)).to_be_in_viewport(ratio=1)
    with tab.page.expect_response("**/moves") as answer:
        tab.press(button)
    assert answer.value.ok
    return answer.value.json()


def play_out(game, tab):
    """Whoever opens bids every die as sixes, and is called."""
    view = game.view()
    while view["status"] == "active":
        current = view["round"]
        view = ok(game.call() if current["bids"] else game.bid(current["dice_in_play"], 6))
    tab.catch_up(tab.heading("won the game"))
    tab.press("Verify these dice")
    tab.sees("Verified.")


def history_has(tab, text):
    """The history keeps what a reveal shows for only a few seconds."""
    expect(tab.page.locator(".side .story")).to_contain_text(text)


def hand_of(tab):
    return tab.page.locator(".near .hand")


def test_dudo_has_a_direction_passes_and_exact_out_of_turn(open_tab, site):
    game, tab, me, left, right = table_of_three(open_tab, site, preset="dudo")
    tab.page.get_by_role("radio", name=right.username).check()
    tab.audit()
    make(tab, "Bid 1 two")
    tab.sees("Anticlockwise")
    ok(game.bid(2, 2, right))
    ok(game.bid(3, 2, left))
    make(tab, "Pass (paso)")
    ok(game.bid(4, 2, right))
    ok(game.move({"type": "pass"}, left))
    tab.catch_up(tab.button("Doubt the pass"))
    said = tab.page.locator(".bids li > :first-child")
    expect(said).to_have_text(["1×", "2×", "3×", "Pass", "4×", "Pass"])
    doubted = make(tab, "Doubt the pass")["last_round"]["doubted_pass"]
    history_has(tab, "the pass was good" if doubted["held"] else "the pass was a bluff")

    # Either of two players opens, and the bid is passed round until a rival must answer a rival.
    for quantity in range(1, 4):
        ok(game.bid(quantity, 3))
        if game.view(me)["you"]["out_of_turn"]["exact"]:
            break
    assert make(tab, f"Say exact to {quantity} three{'s' * (quantity > 1)}")["last_round"][
        "out_of_turn"
    ]
    history_has(tab, "out of turn.")
    play_out(game, tab)


def test_a_blind_hand_lies_face_down_and_says_why(open_tab, site):
    players = [Player.registered(url=site) for _ in range(3)]
    game = Game(*players, rules={"preset": "dudo", "dice": 2})
    ok(game.bid(6, 6))
    ok(game.call())
    tab = open_tab(game.path, game.waiter, viewport=SMALL_PHONE)
    tab.catch_up(tab.page.get_by_text("Blind round", exact=True))
    tab.sees("only those with one die see their own hand")
    expect(hand_of(tab)).to_have_accessible_name("2 dice under the cup")
    ok(game.bid(1, 3))
    assert make(tab, "Bid 2 threes")["you"]["blind"]


def test_the_bar_game_has_pure_bids_lives_and_calls_out_of_turn(open_tab, site):
    game, tab, me, left, right = table_of_three(open_tab, site, preset="dahua")
    tab.forgive("409")
    expect(tab.button("Bid 5 twos")).to_be_visible()
    tab.page.get_by_role("switch", name="Pure (zhai)").check()
    tab.audit()
    assert make(tab, "Bid 4 pure twos")["round"]["bids"][0]["pure"]
    ok(game.bid(8, 2, left))
    tab.sees("double stakes")

    # A call said with no connection is dropped, and not kept for later.
    with tab.offline():
        tab.press("Call liar on 8 twos")
        tab.sees("It will not be sent again.")
    assert game.view()["round"]["number"] == 1

    def overtake(route):
        if game.view()["round"]["bids"][-1]["quantity"] == 8:
            ok(game.bid(9, 2, right))
        route.fallback()

    # The route stays, because a request that starts while it is being removed can hang.
    tab.page.route("**/moves", overtake)
    tab.press("Call liar on 8 twos")
    tab.sees("Another move came first, so your call was not made.")
    ok(game.bid(10, 2, me))
    ok(game.move({"type": "bid", "quantity": 10, "face": 3, "pure": True}, left))
    make(tab, "Call liar on 10 pure threes")
    history_has(tab, "The bid was pure, so ones do not count.")
    history_has(tab, "A call out of turn costs its loser double.")
    history_has(tab, "lost 2 lives.")
    expect(tab.page.get_by_role("img", name="1 life")).to_be_visible()
    play_out(game, tab)


def test_a_tap_does_nothing_just_after_a_rivals_bid_changes_the_buttons(open_tab, site):
    game, tab, me, left, right = table_of_three(open_tab, site, callers="anyone")
    ok(game.bid(1, 2, me))
    ok(game.bid(2, 2, left))
    tab.catch_up(tab.button("Call liar on 2 twos"))
    expect(tab.button("Call liar on 2 twos")).to_be_enabled()
    # The moment never ends, so that a slow machine changes nothing.
    tab.page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (work, ms) => (ms === 700 ? 0 : later(work, ms));
    }""")
    ok(game.bid(3, 2, right))
    tab.button("Liar!").click(force=True)
    ok(game.bid(4, 2, me))
    ok(game.bid(5, 2, left))
    tab.button("Call liar on 5 twos").click(force=True)
    assert tab.page.evaluate("Object.keys(localStorage).filter(key => /moves/.test(key))") == []


def test_the_boxed_game_has_stars_and_shows_dice_to_roll_the_rest(open_tab, site):
    game, tab, me, left, _ = table_of_three(open_tab, site, preset="boxed")
    dealt = game.view(me)["you"]["dice"]
    tab.page.get_by_role("radio", name="Stars").check()
    tab.page.get_by_role("checkbox", name="Show a").first.check()
    hand_of(tab).locator(".die").nth(1).click()
    tab.audit()
    view = make(tab, "Bid 1 star and roll")
    assert view["seats"][view["you"]["seat"]]["shown"] == dealt[:2]
    theirs = game.view(left)["you"]["dice"][:3]
    ok(game.move({"type": "bid", "quantity": 2, "face": 4, "show": theirs}, left))
    expect(tab.page.locator(".others .die.open")).to_have_count(3)
    rolled = hand_of(tab).get_attribute("aria-label")
    play_out(game, tab)

    tab.page.get_by_role("link", name="Replay and review").click()
    spelt = ", ".join("star" if die == 1 else str(die) for die in dealt)
    expect(hand_of(tab)).to_have_accessible_name(f"Dice: {spelt}")
    tab.press("Forward")
    expect(hand_of(tab)).to_have_accessible_name(rolled)
