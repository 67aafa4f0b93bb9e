"""The screens around the browser table, and the page that holds them."""

import re
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

import httpx
from playwright.sync_api import expect

from games.notices.wording import time_left
from liarsdice_server import timekeeping
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.oauth import VERIFIER, App
from tests.support.tabs import PHONE
from tests.support.tournaments import Event

SMALL_PHONE = {"width": 360, "height": 640}


def test_the_page_allows_no_inline_or_outside_code(db, client):
    policy = client.get("/").headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "'script'"}


def test_with_guests_off_a_visitor_registers_instead(open_tab, bare_site):
    tab = open_tab("/", url=bare_site)
    tab.press("Create an account")
    expect(tab.button("Play as a guest")).to_have_count(0)
    tab.field("Username").fill("a b")
    tab.field("Password").fill("a long phrase")
    tab.press("Create account")
    expect(tab.page.get_by_role("alert")).to_contain_text("Username: Use letters and digits")
    tab.field("Username").fill("ann")
    tab.press("Create account")
    expect(tab.heading("ann")).to_be_visible()
    tab.forgive("status of 400")


def test_turns_and_invitations_come_first_and_fit_a_small_phone(open_tab, site):
    me, rival = Player.registered(url=site), Player.registered(url=site)
    for mover in (me, me, me, me, rival):
        game = Game(me, rival, clock={"turn_seconds": 3 * 86400})
        if game.mover is not mover:
            ok(game.bid(1, 2))
    tab = open_tab("/", me, viewport=SMALL_PHONE)
    rows = tab.page.locator(".game-row")
    expect(rows).to_contain_text([*["Your turn3 days left"] * 4, "Playing"])
    expect(tab.page).to_have_title("(4) Your turn · Play · Liar's Dice")

    table = Game(rival)
    ok(rival.post(f"{table.path}/invitations", {"username": me.username}), 201)
    ok(Event(rival).order("invitations", {"usernames": [me.username]}))
    for name in ("See the table", "See the tournament"):
        expect(tab.page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(rows.nth(2)).to_be_in_viewport(ratio=1)
    tab.audit()
    tab.press("Show more of your turns")
    expect(rows).to_have_count(5)

    # The screen and a push say the same of one turn.
    spans = [3600, 5400, 86_390, 86_000, 172_790, 180_000, 255_000, 259_100]
    on_screen = tab.page.evaluate(
        """async (spans) => {
            const { timeLeft } = await import("/static/games/web/core/words.js");
            return spans.map((seconds) => `${timeLeft(seconds * 1000)} left`);
        }""",
        spans,
    )
    assert on_screen == [str(time_left(timekeeping.now() + timedelta(seconds=s))) for s in spans]
    assert on_screen[-2:] == ["2 days 23 h left", "3 days left"]

    tab.page.get_by_role("link", name="See the table").click()
    tab.press("Sit down")
    tab.sees("Bids this round")
    assert table.view()["status"] == "active"


def test_the_new_table_form_keeps_its_choices_over_a_reload(open_tab, site):
    me, friend = Player.registered(url=site), Player.registered(url=site)
    tab = open_tab("/new", me)
    tab.field("Perudo").check()
    tab.page.get_by_role("radio", name="Relaxed").check()
    tab.page.get_by_text("Hold seats, or make it for others").click()
    tab.field("Hold seats for").fill(friend.username)
    for label in ("Rated", "No programs"):
        tab.field(label).check()
    tab.page.reload()
    expect(tab.field("Hold seats for")).to_be_visible()
    tab.press("Make the table")
    view = ok(me.get(tab.game_path()))
    assert (view["rules"]["preset"], view["clock"]["turn_seconds"]) == ("perudo", 3600)
    assert (view["held_seats"], view["rated"], view["allow_programs"]) == (1, True, False)
    expect(tab.visit("/new").field("Classic")).to_be_checked()


def test_a_quick_match_leads_to_the_table_and_the_leaderboard(open_tab, site, site_sql):
    me, rival = Player.registered(url=site), Player.registered(url=site)
    tab = open_tab("/match", me, viewport=PHONE, scheme="dark")
    tab.page.get_by_role("radio", name="By the day").check()
    tab.sees("your clock will run while you are on vacation")
    tab.press("Find a game")
    tab.sees("Looking for opponents")
    tab.audit()
    ok(rival.post("/matchmaking"), 201)
    path = tab.game_path()
    view = ok(me.get(path))
    first, second = (me, rival) if view["you"]["legal"] else (rival, me)
    ok(first.post(f"{path}/moves", {"type": "bid", "quantity": 1, "face": 2}))
    ok(second.post(f"{path}/moves", {"type": "call"}))
    ok(rival.post(f"{path}/moves", {"type": "resign"}))

    tab.visit("/leaderboard").sees("You are not ranked yet. You need 9 more rated games")
    tab.sees("Nobody is ranked yet")
    site_sql("UPDATE players_rating SET games = 12 WHERE player_id = ?", UUID(me.id).hex)
    tab.page.reload()
    tab.sees("You need rated games against new opponents")
    site_sql("UPDATE players_rating SET established = 1 WHERE player_id = ?", UUID(me.id).hex)
    tab.page.reload()
    expect(tab.page.get_by_role("listitem")).to_contain_text([me.username])
    expect(tab.page.get_by_text(re.compile(f"not ranked|{rival.username}$"))).to_have_count(0)
    tab.audit()
    tab.page.get_by_role("link", name=me.username).click()
    rating = ok(me.get(f"/players/{me.id}"))["rating"]
    expect(tab.page.get_by_role("definition").first).to_have_text(str(rating))
    tab.audit()
    for path, text in (("/lobby", "Open tables"), ("/help", "Peek")):
        tab.visit(path).sees(text)
        tab.audit()


def test_the_lobby_is_narrowed_by_rules_size_and_pace(open_tab, site):
    hosts = [Player.registered(url=site) for _ in range(4)]
    wanted = {"rules": "perudo", "max_seats": 7, "clock": {"turn_seconds": 7200}}
    differences = ({}, {"rules": "common"}, {"max_seats": 8}, {"clock": {"turn_seconds": 60}})
    for host, difference in zip(hosts, differences, strict=True):
        Game(host, visibility="public", **wanted | difference)
    tab = open_tab("/lobby", viewport=PHONE)
    for label, choice in (("Rules", "Perudo"), ("Players", "7"), ("Turns last", "Hours")):
        tab.field(label).select_option(label=choice)
    expect(tab.page.locator(".game-row strong")).to_have_text([hosts[0].username])
    tab.sees("No such game is being played")
    tab.audit()

    tab.page.locator(".game-row").click()
    tab.sees("Rules of this table")
    tab.page.go_back()
    expect(tab.field("Turns last")).to_have_value("Hours")
    expect(tab.page.locator(".game-row strong")).to_have_text([hosts[0].username])
    tab.visit("/lobby?preset=none&max_seats=x&pace=constructor").sees(hosts[3].username)


def test_settings_reach_the_account(open_tab, site):
    me, pest = Player.registered(url=site), Player.registered(url=site)
    tab = open_tab(f"/players/{pest.id}", me, viewport=PHONE)
    tab.press("Block this player")
    tab.sees("Blocked.")
    tab.visit("/settings")
    tab.field("Email").fill("ann@example.com")
    tab.field("When it is my turn").uncheck()
    tab.press("Save notifications")
    tab.sees("Not confirmed yet")
    assert [kind for kind, on in ok(me.get("/me"))["mail"].items() if not on] == ["turns"]
    tab.field("Days away").fill("3")
    tab.press("Start vacation")
    tab.sees("You are away until")
    assert round(ok(me.get("/me/vacation"))["days_left"]) == 11
    tab.audit()
    tab.press(f"Unblock {pest.username}")
    tab.sees("Nobody. Block a player")
    with tab.page.expect_download() as saved:
        tab.press("Download my data")
    assert "ann@example.com" in saved.value.path().read_text()

    tab.page.get_by_text("Close my account").click()
    tab.field("Your password").fill(PASSWORD)
    tab.press("Close it for good")
    expect(tab.heading("Sign in")).to_be_visible()
    assert ok(pest.get(f"/players/{me.id}"))["kind"] == "deleted"
    tab.forgive("status of 401")


def test_a_connected_app_is_listed_and_can_be_revoked(open_tab, site):
    me = Player.registered(url=site)
    app = App(me, back=f"{site}/", name="<i>Pocket</i> Dice")
    tab = open_tab("/help", me)
    tab.sees("Peek")
    tab.page.goto(site + app.link())
    tab.press("Allow")
    tab.page.wait_for_url(re.compile("[?&]code="))
    grant = {
        "grant_type": "authorization_code",
        "client_id": app.id,
        "code": dict(parse_qsl(urlsplit(tab.page.url).query))["code"],
        "code_verifier": VERIFIER,
        "redirect_uri": app.back,
    }
    tokens = ok(httpx.post(f"{site}/oauth/token", data=grant, trust_env=False, timeout=30))
    as_app = Player(site, tokens["access_token"])
    ok(as_app.get("/me"))

    tab.visit("/settings").press("Revoke <i>Pocket</i> Dice")
    tab.sees("No app can use your account")
    refused(as_app.get("/me"), 401, "not_authenticated")
