"""Every screen fits a phone 360 px wide, with the longest names and ten seats.

The tours are made in the pseudo-language, so they also find text that no catalogue holds.
"""

import re
from types import SimpleNamespace
from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.support.checkout import ROOT
from tests.support.clients import Game, Player, ok
from tests.support.matches import queue
from tests.support.oauth import App
from tests.support.pseudo_language import PSEUDO, UNTRANSLATED
from tests.support.puzzles import stock_puzzles_of
from tests.support.tabs import PHONE

SMALL_PHONE = {"width": 360, "height": 640}
TURN = (".near .hand", ".standing", ".controls [role=timer]", ".picker", ".menu-button")
# Every 5 seconds that screen asks for the server, and it leaves if there is an answer.
OFFLINE_SCREEN_STAYS = 'if (location.pathname === "/offline") window.setInterval = () => 0;'

MAIL_LINKS = """
from players import links, models
player = models.Player.objects.get(id="{id}")
print(*(link.url_for(player) for link in (links.CONFIRM, links.RESET, links.UNSUBSCRIBE)))
"""


@pytest.fixture(scope="module")
def crowd(site):
    """Ten players with names of 32 wide letters, and a table in each state."""
    players = [Player.registered(f"{'W' * 30}Q{number}", url=site) for number in range(10)]
    me, host, *others = players
    setup = {"visibility": "public", "rules": {"preset": "perudo", "dice": 6}, "rated": True}
    ended, playing = Game(*players, **setup), Game(*players, **setup)
    for game in (ended, playing):
        ok(game.bid(3, 2))
        ok(game.call())
        ok(me.post(f"{game.path}/messages", {"text": "W" * 200}), 201)
        ok(host.post(f"{game.path}/messages", {"text": "W" * 200}), 201)
    for player in players[:-1]:
        ok(ended.resign(player))
    for quantity in range(10, 30):
        ok(playing.bid(quantity, 3))
        if playing.mover is me:
            break
    hosted, offered = Game(me, *others, max_seats=10, **setup), Game(host, max_seats=10, **setup)
    ok(me.post(f"{hosted.path}/invitations", {"username": host.username}), 201)
    ok(host.post(f"{offered.path}/invitations", {"username": me.username}), 201)
    cleared, bots = Game(host, me, max_seats=10), Game(me, max_seats=10)
    ok(host.delete(f"{cleared.path}/seats/1"))
    for _ in range(9):
        ok(me.post(f"{bots.path}/bots"))
    cancelled = Game(me, visibility="public")
    ok(me.post(f"{cancelled.path}/leave"))
    queue(me, max_seats=10, turn_seconds=1209600)
    return SimpleNamespace(**locals())


class Tour:
    """Gathers the faults of many screens, so that one run names them all."""

    def __init__(self, tab):
        self.tab, self.faults = tab, {}

    def check(self, name):
        found = self.tab.layout_faults()
        self.tab.page.locator("details").evaluate_all("all => all.forEach(d => d.open = true)")
        if self.tab.language == PSEUDO:
            found += self.tab.page.evaluate(UNTRANSLATED)
        if found := sorted({*found, *self.tab.layout_faults()}):
            self.faults[name] = found
            print(name, *found, sep="\n  ")  # pytest cuts a long comparison short.

    def visit(self, path, *texts):
        self.tab.visit(path)
        for text in texts:
            self.tab.sees(text)
        self.check(f"{path} {texts}")

    def open(self, address, text):
        self.tab.page.goto(address)
        self.tab.sees(text)
        self.check(address)


def in_view_on_every_phone(tab, *selectors):
    """Each is wholly on the first screen, with plain and with large text. Ends on a plain PHONE."""
    for text_size in ("150%", "100%"):
        tab.page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
        for viewport in (SMALL_PHONE, PHONE):
            tab.page.set_viewport_size(viewport)
            tab.page.evaluate("scrollTo(0, 0)")
            for selector in selectors:
                expect(tab.page.locator(selector)).to_be_in_viewport(ratio=0.99)
            assert tab.page.locator("header").bounding_box()["height"] < 60
            assert tab.page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


@pytest.fixture
def tour(open_tab):
    def tour(player=None, script=""):
        return Tour(open_tab("/help", player, viewport=PHONE, language=PSEUDO, script=script))

    return tour


def test_the_tour_knows_of_every_screen():
    """A new screen or account page belongs in one of the tours below, and then here."""
    main = (ROOT / "web/static/games/web/main.js").read_text()
    assert set(re.findall(r'screen: (?:later\(.*\), ")?(\w+)', main)) == {
        *("Home", "GamePage", "NewTable", "QuickMatch", "Lobby"),
        *("Leaderboard", "Profile", "Settings", "Help", "NotFound"),
        *("Progress", "Puzzles"),
    }
    urls = (ROOT / "players/pages/urls.py").read_text()
    assert set(re.findall(r'"\^([\w-]+)', urls)) - {"session", "language"} == {
        *("sign-in", "sign-out", "register", "apps", "device"),
        *("confirm", "unsubscribe", "reset", "password", "keep"),
    }


def test_the_screens_around_the_table_fit(tour, crowd, site_sql, site_deployment):
    stock_puzzles_of(site_deployment)
    site_sql(
        "UPDATE players_rating SET established = 1 WHERE player_id = ?", UUID(crowd.host.id).hex
    )
    me = tour(crowd.me)
    me.visit("/", "invites you", "You were removed", "Looking for opponents", "You came")
    me.visit("/lobby", "9 of 10 seated")
    me.visit("/match", "Looking for opponents")
    me.visit("/new", "Rated")
    me.visit("/new/bots", "Bot level")
    me.visit("/leaderboard", "not ranked yet", crowd.host.username)
    me.visit(f"/players/{crowd.host.id}", "Won by", "Block this player")
    me.visit("/settings", "Days away", "When a match is found")
    me.tab.field("Keep quiet hours").check()
    me.check("quiet hours")
    me.visit("/help", "Peek", "Other ways to play")
    me.visit("/puzzles/next", "What is your best move?")
    me.visit("/progress", "Costliest habits", "Best streak")
    me.visit("/nowhere", "Nothing here")
    site_sql(
        "UPDATE players_rating SET established = 0 WHERE player_id = ?", UUID(crowd.host.id).hex
    )
    assert me.faults == {}


def test_the_table_fits_in_every_state(tour, crowd):
    me = tour(crowd.me)
    tab = me.tab
    me.visit(crowd.hosted.path, "Invite players")
    me.visit(crowd.offered.path, "Sit down")
    me.visit(crowd.cancelled.path, "was cancelled")
    me.visit(crowd.bots.path, "Bids this round")
    tab.visit(crowd.playing.path).catch_up(tab.heading("Your turn"))
    in_view_on_every_phone(tab, *TURN)
    me.check("my turn")
    tab.press("Resign")
    me.check("asked whether to resign")
    tab.press("Cancel")
    ok(crowd.playing.bid(31, 3))
    tab.catch_up(tab.heading("Waiting for"))
    me.check("another's turn")
    ok(crowd.playing.call())
    tab.sees("Cups up!")
    me.check("a reveal")
    tab.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
    )
    ok(crowd.playing.bid(5, 4))
    ok(crowd.playing.call())
    tab.sees("While you were away")
    tab.page.evaluate("delete document.hidden")
    me.check("coming back")

    tab.visit(crowd.ended.path).catch_up(tab.button("Verify these dice"))
    tab.press("Verify these dice")
    tab.sees("Verified.")
    me.check("the result")
    me.visit(f"{crowd.ended.path}/replay", "Step 1 of")
    for step in (2, 3):
        tab.press("Forward")
        me.check(f"the replay's step {step}")
    me.visit("/help", "Peek")
    tab.press("Try a guided round")
    tab.catch_up(tab.button("Hint"))
    tab.press("Hint")
    tab.sees(re.compile("Master .*(opens|raises|calls)"))
    me.check("a guided round with a hint")
    assert me.faults == {}


@pytest.mark.parametrize("seats", [2, 10])
def test_a_turn_is_all_in_view_on_coming_back_to_it(open_tab, crowd, seats):
    game = Game(*crowd.players[:seats], rules={"preset": "perudo"})
    me = game.waiter
    tab = open_tab(game.path, me, viewport=PHONE)
    tab.sees("Waiting for")
    tab.page.evaluate(
        "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
    )
    ok(game.bid(4, 3))
    tab.sees("While you were away")
    tab.page.evaluate("delete document.hidden")
    in_view_on_every_phone(tab, *TURN)
    expect(tab.page.locator(".missed")).to_be_in_viewport(ratio=0.99)
    tab.press("Got it")
    in_view_on_every_phone(tab, *TURN)

    expect(tab.button("Bid 5 threes")).to_be_visible()
    tab.page.get_by_role("radio", name="Fives").check()
    expect(tab.button("Bid 5 fives")).to_be_visible()

    tab.press("Menu")
    expect(tab.page.get_by_role("link", name="Settings")).to_be_in_viewport(ratio=1)
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("link", name="Settings")).to_have_count(0)
    with tab.offline():
        banner, header = (
            tab.page.locator(each).bounding_box() for each in (".connection", "header")
        )
        assert banner["y"] >= header["height"]

    ok(game.resign(me))
    tab.sees("You are out, in 10th place." if seats == 10 else "won the game")


def test_what_a_visitor_sees_fits(tour, crowd, site):
    visitor = tour(script=OFFLINE_SCREEN_STAYS)
    visitor.visit("/", "Play as a guest")
    visitor.tab.press("Create an account")
    visitor.check("registering")
    visitor.visit(crowd.playing.path, "You are watching")
    visitor.visit(crowd.hosted.path, "Sit down as a guest")
    visitor.visit(crowd.cleared.path, "Password")
    for page, text in (("sign-in", "Password"), ("register", "Password"), ("reset", "email")):
        visitor.open(f"{site}/account/{page}", text)
    visitor.open(f"{site}/offline", "Your clocks keep running")
    visitor.tab.visit("/").press("Play as a guest")
    visitor.tab.sees("No games yet")
    Game(visitor.tab.player())
    visitor.visit("/", "Keep your games")
    visitor.visit("/settings", "Keep my account")
    visitor.open(f"{site}/account/keep", "Password")
    visitor.tab.forgive("status of 404")
    assert visitor.faults == {}


def test_the_account_and_consent_pages_fit(tour, crowd, site, site_deployment):
    player = crowd.others[0]
    ok(player.patch("/me", {"email": f"{'w' * 60}@example.com"}))
    app = App(player, back=f"{site}/", name="W" * 60)
    me = tour(player)
    me.tab.sees("Peek")
    me.open(site + app.link(scope="read play account"), "Allow")
    me.tab.press("Allow")
    me.tab.page.wait_for_url(re.compile("[?&]code="))
    me.open(f"{site}/account/apps", player.username)
    me.open(f"{site}/account/device", "code")
    me.open(f"{site}/oauth/authorize?client_id=nobody", "link is faulty")
    me.tab.forgive("status of 400")
    me.open(f"{site}/account/sign-out", "Sign out")
    printed = site_deployment.run("shell", "-c", MAIL_LINKS.format(id=player.id)).stdout
    links = re.findall(r"/account/\S+", printed)
    assert len(links) == 3
    for link in links:
        me.open(site + link, re.compile("[Ww]{30}"))
    assert me.faults == {}


def test_the_check_finds_each_kind_of_fault(open_tab):
    tab = open_tab("/help", viewport=PHONE, language=PSEUDO)
    restyle = "(element, css) => element.style.cssText = css"
    for selector, style, fault in (
        ("h1", "width: 500px", "px wide"),
        ("footer a >> nth=0", "position: fixed; left: -20px; top: 99px", "is off the screen"),
        ("header nav", "overflow: hidden; max-width: 90px", "is clipped"),
        ("h1", "position: fixed; inset: 0", "is covered"),
        ("h1", "width: 1em", "breaks inside a word"),
        ("h1", "width: 3em; overflow: hidden; white-space: nowrap", "is cut short"),
        ("section p >> nth=0", "overflow: hidden; white-space: nowrap", "is cut short"),
    ):
        assert tab.layout_faults() == []
        tab.page.locator(selector).evaluate(restyle, style)
        assert fault in " ".join(tab.layout_faults())
        tab.page.locator(selector).evaluate(restyle, "")
    assert tab.page.evaluate(UNTRANSLATED) == []
    tab.page.locator("h1").evaluate("each => { each.append(' now'); each.ariaLabel = 'Spoken'; }")
    assert tab.page.evaluate(UNTRANSLATED) == [
        '<h1> "now" is not translated',
        '<h1> "Spoken" is not translated',
    ]
