"""Tournaments in the browser: a whole event, being taken to a table, and a phone's layout."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.checkout import ROOT
from tests.support.clients import Game, Player, ok
from tests.support.pseudo_language import PSEUDO, lengthened
from tests.support.tabs import PHONE
from tests.support.tournaments import Event
from tests.web.test_phones import Tour

LIVE = {"turn_seconds": 300}


@pytest.fixture
def people(site):
    return lambda count: [Player.registered(url=site) for _ in range(count)]


def link(tab, name):
    return tab.page.get_by_role("link", name=name, exact=True)


def arrives_at(tab, path):
    expect(tab.page).to_have_url(re.compile(f"#{path}$"))


def table_of(event, player):
    return f"/games/{event.view(player)['you']['game_id']}"


def resign(player, table):
    ok(player.post(f"{table}/moves", {"type": "resign"}))


def test_a_whole_evening_from_the_form_to_the_podium(open_tab, people):
    organiser, friend = people(2)
    desk = open_tab("/", organiser)
    link(desk, "Events").click()
    link(desk, "Make a tournament").click()
    desk.field("Name").fill("Café <night>")
    desk.field("Table size").select_option("2")
    desk.field("Rounds").select_option("2")
    desk.page.get_by_text("More choices").click()
    desk.field("Limit on each table").select_option(label="20 minutes")
    desk.field("Break between rounds").select_option(label="None")
    desk.sees("Over within 40 minutes of its start.")
    desk.button("Make the tournament").dblclick()
    desk.sees("Over within 40 minutes of the start.")
    (made,) = organiser.everything("/me/tournaments")
    path = f"/tournaments/{made['id']}"

    desk.field("Invite by name").fill(f"@{friend.username};\n\nno-such-one, {friend.username}")
    desk.press("Invite")
    desk.sees("Nobody has these names: no-such-one")
    desk.sees("No reply yet")
    ok(friend.post(f"{path}/join"))
    expect(desk.page.get_by_text("Entered", exact=True)).to_be_visible()

    shared = desk.field("Join link").input_value()
    wall = open_tab(f"{path}/projector?code={made['invite_code']}")
    expect(wall.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    wall.sees(shared)
    phone = open_tab(f"{shared.partition('#')[2]}.", viewport=PHONE)
    phone.field("Your name (optional)").fill("Zoë")
    phone.press("Join as a guest")
    phone.sees("You are in.")
    wall.sees("Zoë")

    phone.press("Menu")
    link(phone, "Help").click()
    desk.press("Start now")
    desk.press("Yes, start")
    first = phone.game_path()
    phone.sees("Café <night>")
    wall.sees("Table 1")
    link(desk, "Watch: table 1").click()
    desk.sees("You are watching.")
    link(desk, "Café <night>").click()

    resign(friend, first)
    expect(phone.page.locator(".of-tournament")).to_contain_text("Round 2")
    resign(friend, phone.game_path())
    phone.catch_up(link(phone, "Final standings"))
    phone.sees("You won!")
    expect(phone.button("Rematch")).to_have_count(0)
    link(phone, "Final standings").click()
    for tab in (phone, wall, desk):
        podium = tab.page.get_by_role("list", name="Podium").get_by_role("listitem")
        expect(podium).to_contain_text([re.compile("Zoë.*1st2 points"), friend.username])
    for tab in (wall, desk):
        tab.audit()

    with desk.page.expect_download() as download:
        link(desk, "Download CSV").click()
    assert "\n1,Zoë,2" in Path(download.value.path()).read_text(encoding="utf-8-sig")
    link(phone, "Zoë").click()
    phone.sees("1st of 2")


def test_a_player_in_a_live_game_is_offered_their_table_and_taken_there_once(open_tab, people):
    me, rival = people(2)
    other = Game(me, rival, clock=LIVE)
    event = Event(rival, [me, rival], clock=LIVE)
    tab = open_tab(other.path, me)
    tab.sees("Rules of this table")
    event.start()
    expect(link(tab, "Go to your table")).to_be_visible()
    tab.install_clock()
    tab.page.reload()
    expect(link(tab, "Go to your table")).to_be_visible()
    tab.page.clock.run_for(2000)
    assert tab.game_path() == other.path

    ok(other.resign(rival))
    arrives_at(tab, table_of(event, me))
    expect(link(tab, "Go to your table")).to_be_hidden()
    tab.page.go_back()
    expect(link(tab, "Go to your table")).to_be_visible()
    tab.page.clock.run_for(2000)
    assert tab.game_path() == other.path


def test_a_watcher_is_taken_to_their_table_but_a_projector_and_a_slow_event_take_nobody(
    open_tab, people
):
    me, rival, third = people(3)
    watched = Game(rival, third, visibility="public", clock=LIVE)
    slow = Event(me, [me, rival], name="League", clock={"turn_seconds": 86400}).start()
    live = Event(me, [me, rival], clock=LIVE)
    tab = open_tab(f"{live.path}/projector", me)
    tab.install_clock()
    tab.sees("2 entrants")
    live.start()
    tab.sees("Table 1")
    tab.page.clock.run_for(2000)
    assert tab.page.url.endswith("/projector")

    tab.visit(watched.path)
    arrives_at(tab, table_of(live, me))
    tab.visit(slow.path)
    expect(tab.heading("League")).to_be_visible()
    tab.page.clock.run_for(2000)
    assert tab.page.url.endswith(slow.path)


def test_a_table_says_truly_why_a_seat_was_lost_or_the_game_stopped(open_tab, people):
    organiser, me, *others = people(4)
    event = Event(organiser, [me, *others], clock=LIVE).start()
    table = table_of(event, me)
    desk = open_tab(event.path, organiser)
    desk.press(f"Remove {others[0].username}")
    desk.press("Yes, remove")
    desk.sees("Removed")
    desk.press("Call it off")
    desk.press("Yes, call it off")
    desk.sees("Cancelled. Its organiser called it off.")

    tab = open_tab(table, me)
    tab.catch_up(tab.heading("The game was cancelled. Its tournament was called off."))
    tab.sees("removed by the organiser or an operator")
    expect(tab.button("Rematch")).to_have_count(0)


def test_an_invitation_is_declined_or_taken_up_and_a_removed_entrant_is_told(open_tab, people):
    organiser, me = people(2)
    dull, good = Event(organiser, name="Dull"), Event(organiser, name="Good")
    for event in (dull, good):
        ok(event.order("invitations", {"usernames": [me.username]}))
    tab = open_tab("/", me)
    tab.press("Decline Dull")
    expect(tab.page.get_by_text("Dull")).to_be_hidden()
    link(tab, "See the tournament").click()
    tab.press("Join")
    tab.press("Withdraw")
    tab.sees("Nobody has entered.")
    tab.press("Join")
    tab.sees("You are in.")

    tab.visit("/help").visit(good.path).sees("You are in.")
    with tab.offline():
        ok(good.order("bots"))
    tab.sees("Normal bot 1")
    ok(organiser.delete(f"{good.path}/entrants/{me.id}"))
    expect(tab.heading("You were removed")).to_be_visible()
    expect(tab.page.get_by_text("Reconnecting")).to_be_hidden()
    tab.forgive("404")


def test_a_knockouts_estimate_is_the_servers_and_lost_answers_make_nothing_twice(open_tab, people):
    (organiser,) = people(1)
    tab = open_tab("/tournaments/new", organiser)
    tab.field("Name").fill("Cup")
    tab.field("Format").select_option("knockout")
    tab.field("How many go on").select_option("2")
    tab.page.get_by_text("More choices").click()
    tab.field("Most players").select_option("12")
    promised = re.search(r"within (.*) of", tab.page.locator(".over-by strong").inner_text())[1]
    with tab.losing_answers("**/tournaments"):
        tab.press("Make the tournament")
        tab.sees("The server cannot be reached.")
    tab.press("Make the tournament")
    with tab.losing_answers("**/bots"):
        tab.press("Add hard bot")
        tab.sees("The server cannot be reached.")
    tab.press("Add hard bot")
    expect(tab.page.get_by_text("The server cannot be reached.")).to_be_hidden()
    (made,) = organiser.everything("/me/tournaments")
    for count in range(2, 13):
        assert ok(organiser.post(f"/tournaments/{made['id']}/bots"))["entrants"] == count
    tab.sees(f"Over within {promised} of the start")


def test_the_tour_knows_of_every_tournament_screen():
    screens = (ROOT / "web/static/games/web/tournaments/screens.js").read_text()
    toured = ["Tournaments", "NewTournament", "TournamentPage", "EditTournament", "Projector"]
    assert re.findall(r"screen: (\w+)", screens) == toured


def test_every_tournament_screen_fits_a_phone_and_a_long_list_keeps_your_row(open_tab, site):
    me, *others = (Player.registered(f"{'W' * 30}E{number}", url=site) for number in range(4))
    plan = {"name": "W" * 80, "clock": LIVE, "visibility": "public"}
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    large = Event(me, others, starts_at=tomorrow, **plan)
    for _ in range(50):
        ok(large.order("bots"))
    ok(large.join(me))
    ok(Event(others[0], **plan).order("invitations", {"usernames": [me.username]}))
    over = Event(me, [me, *others], rounds=1, **plan).start()
    over.tables()[0].end()
    event = Event(me, [me, *others], table_size=2, break_seconds=3600, **plan)
    ok(
        event.order(
            "invitations", {"usernames": [Player.registered("W" * 31 + "U", url=site).username]}
        )
    )

    tab = open_tab("/help", me, viewport=PHONE, language=PSEUDO)
    tour = Tour(tab)
    tour.visit("/tournaments/new", "Over within")
    tab.field("Format").select_option("knockout")
    tab.field("Starts").select_option(label=lengthened("At a set time"))
    tour.check("a knockout's form")
    tour.visit(large.path, "Normal bot 47", "Round 1 starts in")
    expect(tab.page.locator(".pinned td").first).to_have_text("54")
    tab.press("Next places")
    tab.sees("Normal bot 50")
    tab.page.get_by_role("link", name="Normal bot 50").click()
    tab.page.go_back()
    tab.sees("Normal bot 48")
    tab.field("Find an entrant").fill("BOT 7")
    tab.press("Find")
    expect(tab.page.locator(".standings tbody tr")).to_have_text([re.compile(r"^10\[Normal bot 7")])
    tour.visit(f"{large.path}/projector", "Scan to join", "Normal bot 1")
    tour.visit(f"{event.path}/edit", "Over within")
    tour.visit(event.path, "No reply yet")

    event.start()
    mine = tab.game_path()
    tour.visit(mine, "Rules of this table")
    tour.visit("/tournaments", "invites you to", "Go to your table", "Being played")
    tour.visit("/", "invites you to")
    tour.visit(event.path, "Table 2", "Go to your table")
    tour.visit(f"{event.path}/projector", "Table 2")
    for table in event.tables():
        table.end()
    tab.visit(mine).catch_up(link(tab, lengthened("Standings")))
    tour.visit(mine, "Round 2 starts in")
    tour.visit(over.path, "Finished after 1 round", "3rd")
    tour.visit(f"{over.path}/projector", "3rd")
    tour.visit(f"/players/{me.id}", re.compile("1st.* of 4"))
    visitor = Tour(open_tab(event.path, viewport=PHONE, language=PSEUDO))
    visitor.visit(event.path, "Join as a guest", "Round 2 starts in", "Table 2")
    assert tour.faults | visitor.faults == {}
    for each in (large, event):
        ok(each.order("cancel"))
