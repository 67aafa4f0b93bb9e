"""Settings for when, and of what, a player is told."""

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.tabs import PHONE


def test_the_browser_offers_its_zone_and_quiet_hours_reach_the_account(open_tab, site):
    me = Player.registered(url=site)
    tab = open_tab("/help", me, viewport=PHONE)
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "America/New_York"})
    tab.visit("/settings").sees("Not saved yet: your account is on UTC")
    tab.field("Keep quiet hours").check()
    tab.field("Quiet until").fill("10:00")
    tab.press("Save zone and hours")
    tab.sees("at most 10 hours")
    assert tab.layout_faults() == []
    tab.field("Quiet until").fill("06:30")
    tab.press("Save zone and hours")
    tab.sees("Saved.")
    account = ok(me.get("/me"))
    assert account["time_zone"] == "America/New_York"
    assert account["quiet_hours"] == {"from": "23:00", "to": "06:30"}

    ok(me.patch("/me", {"time_zone": "Asia/Kolkata"}))
    tab.page.reload()
    expect(tab.field("Time zone")).to_have_value("Asia/Kolkata")
    expect(tab.field("Quiet until")).to_have_value("06:30")
    tab.press("Use this device's zone, America/New York")
    tab.field("Keep quiet hours").uncheck()
    tab.press("Save zone and hours")
    tab.sees("Saved.")
    account = ok(me.get("/me"))
    assert (account["time_zone"], account["quiet_hours"]) == ("America/New_York", None)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": ""})
    tab.forgive("status of 400")


def test_each_kind_of_notice_is_chosen_for_push_and_mail_apart(open_tab, site):
    me = Player.registered(url=site)
    before = ok(me.patch("/me", {"mail": {"results": True}, "push": {"starts": False}}))
    tab = open_tab("/settings", me)
    expect(tab.page.locator(".notices input")).to_have_count(len(before["push"]) * 2)
    tab.field("Push: When it is my turn").uncheck()
    tab.field("When a game ends").uncheck()
    tab.press("Save notifications")
    tab.sees("Saved.")
    after = ok(me.get("/me"))
    assert after["push"] == before["push"] | {"turns": False}
    assert after["mail"] == before["mail"] | {"results": False}

    elsewhere = {"push": {"turns": True}, "mail": {"turns": False}, "email": "new@example.com"}
    after = ok(me.patch("/me", elsewhere))
    tab.field("Push: When a game starts").check()
    tab.press("Save notifications")
    expect(tab.field("Push: When it is my turn")).to_be_checked()
    assert ok(me.get("/me")) == after | {"push": after["push"] | {"starts": True}}


def test_a_table_tells_the_server_that_a_player_with_mail_is_looking(open_tab, site, site_sql):
    me = Player.registered(url=site, email="looking@example.com")
    site_sql("UPDATE players_player SET email_confirmed = 1 WHERE email = ?", "looking@example.com")
    game, tab = Game(me), open_tab("/help", me)
    with tab.page.expect_response(f"**{game.path}/stream?*") as opened:
        tab.visit(game.path)
    assert opened.value.status == 200
