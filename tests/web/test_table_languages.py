"""Players who share a table each read their own language."""

from playwright.sync_api import expect

from tests.support.clients import Game, Player
from tests.web.test_phones import SMALL_PHONE


def open_in(open_tab, language, path, player):
    script = f"document.cookie = 'language={language}; path=/'"
    tab = open_tab("/help", player, viewport=SMALL_PHONE, script=script)
    tab.page.reload()
    return tab.visit(path)


def assert_turn_fits(tab):
    for selector in (".near .hand", ".middle", ".picker"):
        expect(tab.page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert tab.layout_faults() == []


def test_a_spanish_and_a_chinese_player_finish_a_game_at_one_table(open_tab, site):
    players = [Player.registered(url=site) for _ in range(2)]
    game = Game(*players, rules={"dice": 1})
    bidder, caller = game.mover, game.waiter
    spanish = open_in(open_tab, "es", game.path, bidder)
    chinese = open_in(open_tab, "zh-Hans", game.path, caller)

    spanish.page.get_by_role("radio", name="Quinas").check()
    spanish.press("Más")
    assert_turn_fits(spanish)
    spanish.press("Apostar dos quinas")
    expect(chinese.heading("轮到你了")).to_be_visible()
    assert_turn_fits(chinese)

    chinese.page.locator("summary", has_text="预设指令").click()
    order = chinese.page.get_by_role("textbox", name="五点")
    order.fill("\N{FULLWIDTH DIGIT TWO}")
    chinese.press("保存指令")
    chinese.press("现在就开两个五")

    expect(spanish.page.locator(".side .story")).to_contain_text(
        f"{caller.username} dudó de dos quinas."
    )
    expect(chinese.page.locator(".side .story")).to_contain_text("你开了两个五。实有")
    view = game.view()
    if view["seats"][view["winner"]]["player"]["id"] == bidder.id:
        results = "Ganaste la partida.", f"{bidder.username}赢了本局。"
    else:
        results = f"{caller.username} ganó la partida.", "你赢了本局。"
    for tab, result in zip((spanish, chinese), results, strict=True):
        expect(tab.heading(result)).to_be_visible()
        assert tab.layout_faults() == []
