"""Invitations, removals, talk, ratings and proof at the browser table."""

import re

from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.tabs import PHONE
from tests.web.test_table import seated


def people(site, count):
    return [Player.registered(url=site) for _ in range(count)]


def invite(game, player):
    ok(game.players[0].post(f"{game.path}/invitations", {"username": player.username}), 201)


def verify(tab):
    tab.catch_up(tab.button("Verify these dice"))
    tab.press("Verify these dice")


def test_a_removed_player_is_told_and_offered_no_seat_until_asked_back(open_tab, site):
    host, me = people(site, 2)
    game = Game(host, me, max_seats=3)
    tab = open_tab(game.path, me)
    tab.sees("2 of 3 seated")
    ok(host.delete(f"{game.path}/seats/1"))
    expect(tab.heading("You were removed")).to_be_visible()
    tab.visit(f"{game.path}?code={game.code}").sees("1 of 3 seated")
    tab.sees("You were removed from this table")
    expect(tab.button("Sit down")).to_have_count(0)
    invite(game, me)
    tab.press("Sit down")
    tab.sees("2 of 3 seated")
    tab.forgive("404")


def test_the_host_sees_who_was_asked_declined_and_came(open_tab, site):
    host, comer, decliner, silent = people(site, 4)
    game = Game(host, max_seats=4)
    tab = open_tab(game.path, host, viewport=PHONE)
    rows = tab.page.get_by_role("list", name="Invitations").get_by_role("listitem")
    tab.field("Or by username").fill(comer.username)
    tab.press("Invite")
    expect(rows).to_contain_text(["Asked"])
    invite(game, decliner)
    invite(game, silent)
    ok(game.join(comer))
    other = open_tab(game.path, decliner)
    other.sees(f"{host.username} invited you")
    other.press("Decline")
    expect(rows).to_contain_text(["Came", "Declined", "Asked"])
    tab.audit()
    tab.press(f"Withdraw the invitation to {silent.username}")
    expect(rows).to_contain_text(["Came", "Declined", "Withdrawn"])
    other.forgive("404")


def test_a_mails_link_leads_through_sign_in_to_the_table(open_tab, site):
    host, me = people(site, 2)
    game = Game(host, rated=True)
    invite(game, me)
    tab = open_tab(game.path, viewport=PHONE)
    expect(tab.heading("Sign in to see this table")).to_be_visible()
    tab.field("Username").fill(me.username)
    tab.field("Password").fill(PASSWORD)
    tab.press("Sign in")
    tab.sees("This game is rated")
    tab.sees("A vacation pauses the clock")
    tab.press("Sit down")
    tab.sees("No bid yet")
    tab.forgive("404")


def test_a_guest_is_told_before_sitting_that_they_end_the_rating(open_tab, site):
    game = Game(*people(site, 1), rated=True)
    tab = open_tab(f"{game.path}?code={game.code}")
    tab.sees("It will not be rated if you sit down as a guest")
    tab.press("Sit down as a guest")
    tab.sees("No bid yet")
    ok(game.resign(game.players[0]))
    tab.catch_up(tab.heading("You won"))
    tab.sees("not rated: a guest")
    expect(tab.page.get_by_role("link", name="Set a password")).to_be_visible()


def test_the_result_shows_each_rating_change_and_a_rematch_only_while_open(open_tab, site):
    game = seated(site, 3, rated=True)
    first, second, me = game.players
    ok(game.resign(me))
    view = ok(game.resign(second))
    tab = open_tab(game.path, me, viewport=PHONE)
    changes = [
        f"{seat['rating_change']:+}".replace("-", "\N{MINUS SIGN}") for seat in view["seats"]
    ]
    expect(tab.page.locator(".change")).to_contain_text(changes)
    tab.audit()

    again = ok(first.post(f"{game.path}/rematch"))
    expect(tab.button("Join the rematch")).to_be_visible()
    ok(first.post(f"/games/{again['id']}/leave"))
    expect(tab.button("Rematch")).to_be_visible()
    again = ok(first.post(f"{game.path}/rematch"))
    ok(second.post(f"{game.path}/rematch"))
    expect(tab.button("Decline the rematch")).to_be_visible()
    ok(first.post(f"/games/{again['id']}/start"))
    tab.sees("The rematch has no seat for you")
    expect(tab.button(re.compile("rematch", re.I))).to_have_count(0)


def test_talk_can_be_reported_hidden_and_blocked_and_a_reload_forgets_none(open_tab, site):
    game = seated(site)
    me, rival = game.players
    ok(rival.post(f"{game.path}/messages", {"text": "Rude"}), 201)
    tab = open_tab(game.path, me, viewport=PHONE)
    tab.press("Report")
    tab.press("Yes, report")
    tab.sees("Reported")
    tab.press("Hide talk")
    tab.page.reload()
    expect(tab.button("Show talk")).to_be_visible()
    expect(tab.page.locator(".said")).to_have_count(0)
    tab.press("Show talk")
    tab.sees("Reported")
    tab.press("Block")
    tab.press("Yes, block")
    expect(tab.page.locator(".said")).to_have_count(0)
    assert rival.id in me.get("/me/blocks").text


def test_verify_passes_for_someone_who_sat_and_left_before_the_start(open_tab, site):
    host, me, other = people(site, 3)
    game = Game(host, max_seats=3, visibility="public")
    tab = open_tab(game.path, me)
    # Only those seated may read these, so leaving must not overtake them.
    with (
        tab.page.expect_response(f"**{game.path}/messages?*"),
        tab.page.expect_response(f"**{game.path}/reports"),
        tab.page.expect_response(f"**{game.path}/invitations"),
    ):
        tab.press("Sit down")
    tab.press("Leave table")
    expect(tab.page).not_to_have_url(re.compile("/games/"))
    ok(game.join(other))
    ok(host.post(f"{game.path}/start"))
    ok(game.resign(other))
    verify(tab.visit(game.path))
    tab.sees(re.compile("Verified.*Your randomness was not used"))

    record = ok(me.get(f"{game.path}/export"))
    record["events"] = [event for event in record["events"] if event["type"] != "player_left"]
    tab.page.route("**/export", lambda route: route.fulfill(json=record))
    verify(tab)
    tab.sees(re.compile("Verification failed.*was left out"))


def test_verify_follows_a_rematchs_seats_by_lot(open_tab, site):
    game = seated(site, 5)
    me, *others = game.players
    for player in others:
        ok(game.resign(player))
    for player in others:
        path = f"/games/{ok(player.post(f'{game.path}/rematch'))['id']}"
    tab = open_tab(game.path, me)
    tab.press("Join the rematch")
    tab.sees("No bid yet")
    for player in others:
        ok(player.post(f"{path}/moves", {"type": "resign"}))
    verify(tab)
    tab.sees(re.compile("Verified.*your own randomness went into every roll"))

    record = ok(me.get(f"{path}/export"))
    record["seats"].reverse()
    tab.page.route("**/export", lambda route: route.fulfill(json=record))
    verify(tab)
    tab.sees(re.compile("Verification failed.*not in the seats that the seed draws"))


def test_verify_claims_the_whole_proof_only_for_a_quick_matchs_last_ticket(open_tab, site):
    players = people(site, 2)
    tabs = [open_tab("/match", player) for player in players]
    for tab in tabs:
        tab.field("Players").select_option("2")
        tab.press("Find a game")
        tab.sees(re.compile("Looking for opponents|No bid yet"))
    for tab in tabs:
        tab.sees("No bid yet")
    ok(players[0].post(f"{tabs[0].game_path()}/moves", {"type": "resign"}))
    for tab, reach in zip(tabs, ("no randomness after", "your own randomness"), strict=True):
        verify(tab)
        tab.sees(re.compile(f"Verified.*{reach}"))


def test_bots_plates_are_whole_and_the_replays_buttons_keep_still(open_tab, site):
    (me,) = people(site, 1)
    game = Game(me, max_seats=10)
    for _ in range(9):
        ok(me.post(f"{game.path}/bots", {"level": "normal"}))
    ok(game.resign(me))
    tab = open_tab(game.path, me, viewport=PHONE)
    tab.sees("Normal bot 9")
    names = tab.page.locator(".plate:not(:has(small)) bdi")
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")

    ended = seated(site, rules={"dice": 2}, visibility="public")
    ended.finish()
    tab.visit(f"{ended.path}/replay")
    places = set()
    for step in range(1, 6):
        assert tab.page.get_by_text(f"Step {step} of").bounding_box()["height"] < 30
        places.add(str(tab.button("Forward").bounding_box()))
        tab.press("Forward")
        tab.page.mouse.move(0, 0)
    assert len(places) == 1
