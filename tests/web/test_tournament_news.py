"""The browser tells a player what was done elsewhere, in its lists and on any screen."""

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.matches import quick_match
from tests.support.tabs import PHONE
from tests.support.tournaments import Event


def test_a_removal_and_a_cancellation_appear_at_once_and_stay_listed(open_tab, site):
    organiser, me = Player.registered(url=site), Player.registered(url=site)
    league, cup = (Event(organiser, [me], name=name) for name in ("League", "Cup"))
    tab = open_tab("/", me, viewport=PHONE)
    tab.sees("League")
    ok(organiser.delete(f"{league.path}/entrants/{me.id}"))
    tab.sees("You were removed")
    ok(cup.order("cancel"))
    tab.sees("Its organiser called it off.")
    tab.visit("/tournaments")
    tab.sees("My past tournaments")
    tab.sees("Its organiser called it off.")


def test_news_is_announced_on_any_screen_and_moves_nothing_at_a_table(open_tab, site):
    rival, me = Player.registered(url=site), Player.registered(url=site)
    slow = {"turn_seconds": 86400}
    league, cup = (Event(rival, [me, rival], name=name, clock=slow) for name in ("League", "Cup"))
    game = Game(me, rival)
    if game.mover is not me:
        ok(game.bid(1, 2))
    tab = open_tab("/", me, viewport={"width": 360, "height": 640})
    tab.sees("League")
    news = tab.page.locator(".announcement")

    def announced(words):
        expect(news).to_contain_text(words)
        expect(news).to_be_in_viewport(ratio=1)

    tab.visit("/help").sees("Peek")
    tab.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    ok(cup.order("cancel"))
    announced("Cup was cancelled.")
    tab.press("Dismiss this news")
    ok(Event(rival, name="Open").order("invitations", {"usernames": [me.username]}))
    announced("invites you to Open.")
    tab.press("Dismiss this news")
    league.start()
    announced("League has started.")
    tab.visit("/")
    expect(tab.page.locator(".of-tournament")).to_have_text("League · round 1")
    tab.press("Dismiss this news")

    tab.visit(game.path).sees("Bids this round")
    felt = tab.page.locator(".table")
    top = felt.bounding_box()["y"]
    table = Game(rival)
    ok(rival.post(f"{table.path}/invitations", {"username": me.username}), 201)
    announced("invites you to a game.")
    assert felt.bounding_box()["y"] == top
    tab.audit()
    ok(rival.delete(f"{table.path}/invitations/{me.id}"), 204)
    expect(news).to_have_count(0)

    match = quick_match(me, rival, turn_seconds=778)
    announced("A match is found")
    news.get_by_role("link", name="Play").click()
    expect(news).to_have_count(0)
    assert tab.game_path() == match.path
