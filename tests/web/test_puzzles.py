"""Puzzles on a phone, in the pseudo-language."""

from playwright.sync_api import expect

from tests.support.clients import Player, ok
from tests.support.pseudo_language import PSEUDO
from tests.support.puzzles import stock_puzzles_of, with_a_blunder
from tests.web.test_phones import PHONE, Tour


def test_a_review_leads_to_its_mistake_and_the_daily_puzzle_counts_once(
    open_tab, site, site_deployment
):
    stock_puzzles_of(site_deployment)
    game, me = with_a_blunder(Player.registered(url=site), Player.registered(url=site))
    ok(game.resign(me))
    tab = open_tab(f"{game.path}/replay", me, viewport=PHONE, language=PSEUDO)
    tab.forgive("404")
    tour, page = Tour(tab), tab.page
    page.get_by_role("link", name="Practise your mistakes").click()
    tab.sees("What is your best move?")
    tour.check("a mistake")
    page.locator(".picker .raise").click()
    tab.sees("There was a better move")
    tour.check("its result")
    tab.press("Next puzzle")
    tab.sees("No mistake with a clear answer")
    tour.check("none left")

    tab.visit("/")
    page.get_by_role("link", name="Puzzles").click()
    tab.sees("What is your best move?")
    page.locator(".picker .danger").dblclick()
    tab.sees("Next daily puzzle")
    page.reload()
    tab.sees("Next daily puzzle")
    expect(page.locator(".picker")).to_have_count(0)
    tour.check("the daily puzzle, once tried")
    assert ok(me.get("/me/puzzles"))["tried"] == 2
    assert tour.faults == {}
