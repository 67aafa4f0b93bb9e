"""The review over a replay, hints against bots, and the guided first round."""

import re

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.tabs import PHONE
from tests.web.test_phones import in_view_on_every_phone


def test_a_review_names_the_blunder_and_jumps_to_it(open_tab, site):
    game = Game(Player.registered(url=site), Player.registered(url=site), rules={"dice": 3})
    rash = game.mover
    ok(game.bid(6, 6))
    ok(game.call())
    game.finish()
    tab = open_tab(f"{game.path}/replay", rash, viewport=PHONE, scheme="dark")
    moments = tab.page.get_by_role("list", name="The moments that mattered most")
    expect(moments.get_by_role("button")).to_have_count(3)
    expect(moments.get_by_role("button").first).to_be_in_viewport(ratio=1)
    blunder = r"Round 1.*from \d+% to \d+%.*You bid 6 sixes.*other.*dice.*Master"
    moments.get_by_role("button", name=re.compile(blunder)).click()
    replay = tab.page.get_by_role("region", name="Replay")
    expect(replay).to_be_focused()
    expect(replay.get_by_role("status")).to_have_text("You bid 6 sixes.")
    expect(replay.get_by_role("list", name="How often master makes each move")).to_be_visible()
    expect(replay.get_by_role("img", name="Your chance of winning")).to_be_in_viewport()
    tab.press("Forward")
    expect(replay).to_contain_text(re.compile("called liar on 6 sixes. Given their hand"))
    tab.audit()
    assert tab.layout_faults() == []


def test_a_newcomer_is_guided_through_a_round_and_can_ask_for_a_hint(open_tab, site):
    tab = open_tab("/", Player.registered(url=site), viewport=PHONE)
    tab.install_clock()
    tab.press("Try a guided round")
    guide = tab.page.get_by_role("complementary", name="Guide")
    tab.catch_up(tab.button("Hint"))
    expect(guide).to_contain_text("Ones count as any face, so you hold")
    expect(tab.page.locator(".picker button .odds").first).to_contain_text("%")
    hint = ok(tab.player().get(f"{tab.game_path()}/hint"))
    in_view_on_every_phone(tab, ".near .hand", ".middle", ".lesson", ".picker", ".practice")
    tab.press("Hint")
    tab.sees(re.compile("Master .*(opens|raises|calls)"))
    in_view_on_every_phone(tab, ".near .hand", ".middle", ".verdict", ".picker", ".practice")
    if (move := hint["advice"][0]["move"])["type"] == "bid":
        expect(tab.page.locator(".stepper output")).to_have_text(str(move["quantity"]))
        expect(tab.page.get_by_role("radio").nth(move["face"] - 1)).to_be_checked()
    tab.audit()
    assert tab.layout_faults() == []
    tab.press("Hint")
    expect(tab.page.locator(".verdict")).to_be_empty()

    ending = (
        {"type": "call"} if hint["odds"] is not None else {"type": "bid", "quantity": 10, "face": 6}
    )
    ok(tab.player().post(f"{tab.game_path()}/moves", ending))
    expect(guide).to_contain_text("Count the dice")
    in_view_on_every_phone(tab, ".near .hand", ".tally", ".controls .primary")
    tab.page.clock.fast_forward(10_000)
    tab.press("Next round")
    expect(guide).to_contain_text("That was a whole round")
    tab.press("Got it")
    expect(guide).to_have_count(0)
    tab.visit("/")
    tab.sees("Easy bot")
    expect(tab.button("Try a guided round")).to_have_count(0)


def test_master_can_be_seated_and_a_second_person_means_no_help(open_tab, site):
    host, friend = Player.registered(url=site), Player.registered(url=site)
    game = Game(host, friend, max_seats=3)
    tab = open_tab(game.path, host)
    tab.page.evaluate("localStorage['liarsdice.odds'] = 'true'")
    tab.press("Add master bot")
    tab.sees("Round 1")
    assert game.view()["seats"][2]["bot_level"] == "master"
    ok(game.resign(friend))
    picker = tab.page.get_by_role("form", name="Your move")
    tab.catch_up(picker)
    expect(tab.button("Hint")).to_have_count(0)
    expect(picker).not_to_contain_text("%")
