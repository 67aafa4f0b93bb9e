"""A club goes through a short season in the browser, and its screens fit a phone."""

import re

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.clubs import Club
from tests.support.pseudo_language import PSEUDO
from tests.support.seasons import Evening, Season, in_days
from tests.support.tabs import PHONE
from tests.web.test_phones import Tour
from tests.web.test_tournaments import link

PROJECTOR = {"width": 1024, "height": 768}
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def play(organiser, event, *order):
    """Play an evening at one table, where they finish in this order."""
    evening = Evening(organiser, event["tournament_id"], order).start()
    evening.tables()[0].end(order.index)


def test_a_club_goes_through_a_short_season(open_tab, site):
    owner, rival = (Player.registered(name, url=site) for name in ("Club_owner", "W" * 31 + "C"))
    desk = open_tab("/clubs/new", owner)
    desk.field("Name").fill("Dice <b>club</b>")
    desk.field("Approve new members").check()
    desk.page.get_by_role("radio", name="Perudo", exact=True).check()
    desk.press("Make the club")
    phone = open_tab(desk.field("Join link").input_value().split("#")[1], viewport=PHONE)
    phone.sees("An organiser must approve each new member.")
    phone.field("Your name (optional)").fill("Club_newcomer")
    phone.press("Ask to join as a guest")
    phone.sees("You have asked to join.")
    desk.page.reload()
    desk.press("Let in Club_newcomer")
    desk.sees("2 members")

    link(desk, "Make a season").click()
    desk.field("Name").fill("Spring")
    desk.field("Time zone").select_option("Europe/Paris")
    desk.field("Evenings").select_option("3")
    desk.field("Results that count").select_option("1")
    desk.field("Rounds").select_option("1")
    desk.press("Make the season")
    desk.press("Change evening 2")
    desk.field("New time").fill(in_days(9)[:16])
    desk.press("Move it")
    desk.sees(re.compile("^Moved$"))
    # The stream can tell of the move before its answer closes the form, which has the same buttons.
    expect(desk.button("Move it")).to_have_count(0)
    desk.press("Change evening 3")
    desk.press("Call it off")
    desk.press("Yes, call it off")
    desk.sees("Called off")
    season = ok(owner.get(desk.page.url.split("#")[1]))
    first, second, _ = season["events"]
    assert (season["tournament"]["rules"]["preset"], season["best"]) == ("perudo", 1)
    assert second["local_starts_at"] == in_days(9)

    phone.page.reload()
    phone.sees("Keep your place.")
    phone.press(f"Enter {first['name']}")
    phone.sees("You are in")
    guest = phone.player()
    club_path = f"/clubs/{season['club_id']}"
    ok(owner.post(f"{club_path}/invitations", {"usernames": [rival.username]}))
    ok(rival.post(f"{club_path}/join"))
    # An open app would follow its player to each table.
    phone.page.goto("about:blank")
    play(owner, first, guest, rival)
    expect(desk.page.locator(".season tbody tr").first).to_contain_text("Club_newcomer")
    play(owner, second, rival, guest)
    desk.sees("The season is over")
    expect(desk.page.locator(".season s")).to_have_text(["33.33(dropped)"] * 2)
    desk.audit()
    with desk.page.expect_download() as download:
        link(desk, "Download CSV").click()
    assert guest.id in download.value.path().read_text()

    desk.page.set_viewport_size(PROJECTOR)
    link(desk, "Projector view").click()
    expect(desk.page.locator(".projector")).to_contain_text(rival.username)
    assert desk.layout_faults() == []
    assert desk.page.evaluate(PAGE_SIZE) == [*PROJECTOR.values()]

    phone.visit(club_path).sees("Past winners")
    link(phone, "Make a table").click()
    phone.press("Make the table")
    table = ok(guest.get(phone.game_path()))
    assert (table["club"], table["rules"]["preset"]) == (season["club_id"], "perudo")
    link(phone, "Dice <b>club</b>").click()
    phone.sees("1 of 2 seated")


def test_a_club_is_found_and_reported_and_its_owner_winds_it_up(open_tab, site, site_sql):
    owner, visitor = (Player.registered(url=site) for _ in range(2))
    club = Club(owner, name="Harbour liars", visibility="public")
    season = Season(club, events=3)
    phone = open_tab("/clubs", visitor, viewport=PHONE)
    phone.field("Find a club").fill(" HARBOUR ")
    phone.press("Find")
    expect(phone.page.locator(".club-row strong")).to_have_text(["Harbour liars"])
    phone.page.locator(".club-row").click()
    phone.page.get_by_text("Report its name or description").click()
    phone.press("Send the report")
    phone.sees("Reported. An operator will look at it.")

    site_sql("UPDATE clubs_season SET unattended = 9 WHERE id = ?", season.id.replace("-", ""))
    desk = open_tab(season.path, owner)
    desk.press("Resume the season")
    desk.sees("Next evening")
    desk.press("End the season")
    desk.press("Yes, end it")
    desk.sees("The season is over")
    desk.visit(f"{club.path}/edit").press("Close the club")
    desk.press("Yes, close it")
    desk.sees("You are in no club yet.")
    phone.forgive("status of 404")
    desk.forgive("status of 404")
    phone.page.reload()
    phone.sees("Nothing here")


def test_the_club_screens_fit_a_phone(open_tab, site):
    me, member, invited, asking, barred = (
        Player.registered(f"{'W' * 29}QC{number}", url=site) for number in range(5)
    )
    club = Club(me, [member], name="W" * 80, description="W" * 200, visibility="public")
    ok(me.patch(club.path, {"approval": True}))
    ok(club.join(asking))
    club.invite(invited)
    Club(member, name="W" * 80).invite(me)
    ok(me.put(f"{club.path}/bars/{barred.id}", {}))
    Game(member, club=club.id)
    season = Season(club, name="W" * 80, time_zone="Asia/Shanghai", events=3, best=2)
    play(me, season.view()["next_event"], me, member)

    tour = Tour(open_tab("/help", me, viewport=PHONE, language=PSEUDO))
    tour.visit("/clubs", "You are invited", "2 members")
    tour.visit(club.path, "Let in", "66.67", "seated", "Past winners")
    tour.visit(f"{club.path}/edit", "Close the club")
    tour.tab.visit(f"{club.path}/members?search=qc1").press(f"Manage {member.username}")
    expect(tour.tab.page.get_by_role("button", name="Manage")).to_have_count(1)
    tour.check("members")
    tour.visit(f"{season.path}/edit", "There are 3 evenings")
    tour.tab.visit(season.path).press("Change evening 3")
    tour.check("a season")
    tour.visit(f"{season.path}/projector", "66.67")
    assert tour.faults == {}
