"""A player's own progress page."""

from playwright.sync_api import expect

from tests.support.clients import Player
from tests.support.pseudo_language import PSEUDO, UNTRANSLATED
from tests.support.reviews import lost_by_a_bluff
from tests.support.tabs import PHONE


def test_a_player_has_their_games_reviewed_and_follows_a_habit_to_its_move(open_tab, site):
    me, other = Player.registered(url=site), Player.registered(url=site)
    for _ in range(10):
        lost_by_a_bluff(me, other)
    tab = open_tab("/progress", me, viewport=PHONE)
    tab.sees("and you have 0")
    tab.press("Review 10 games")
    habit = tab.page.get_by_role("article").filter(has_text="You bluff at the wrong times")
    expect(habit).to_be_visible(timeout=60_000)
    tab.sees("on average over 10 reviewed games")
    tab.page.get_by_text("Game by game").click()
    tab.audit()
    assert tab.layout_faults() == []
    habit.get_by_role("link").first.click()
    replay = tab.page.get_by_role("region", name="Replay")
    expect(replay.get_by_role("status")).to_contain_text("You bid 2")
    tab.page.go_back()
    expect(habit).to_be_visible()

    longer = open_tab("/progress", me, viewport=PHONE, language=PSEUDO)
    longer.page.locator("summary").click()
    assert longer.layout_faults() + longer.page.evaluate(UNTRANSLATED) == []
