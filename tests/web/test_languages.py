"""Choosing a language, keeping it across devices, and typing with an input method."""

from playwright.sync_api import expect

from tests.support.clients import Player, ok
from tests.support.tabs import PHONE
from tests.web.workers import controlled, until

LOADED = """() => performance.getEntriesByType("resource")
    .map(({ name }) => new URL(name).pathname).filter((path) => path.startsWith("/languages/"))"""
KEPT_OFFLINE = "caches.match('/offline', { ignoreVary: true }).then((kept) => kept?.text())"
ENTER = """(field, how) => field.dispatchEvent(
    new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...how }))"""


def test_the_browser_decides_until_the_player_chooses(open_tab):
    tab = open_tab("/settings", viewport=PHONE, language="es-CL")
    tab.sees("aún no las han revisado hablantes nativos")
    assert tab.page.evaluate(LOADED) == ["/languages/es.js"]

    tab.page.get_by_label("Idioma").select_option(label="中文 (简体)")
    tab.press("以游客身份开玩")
    expect(tab.heading("免打扰时段")).to_be_visible()
    assert tab.page.evaluate(LOADED) == ["/languages/zh-Hans.js"]
    me = tab.player()
    until(tab, lambda: ok(me.get("/me"))["language"] == "zh-Hans")
    tab.visit("/new").sees("经典")
    assert tab.layout_faults() == []

    tab.visit("/settings").page.get_by_label("语言").select_option(label="跟随浏览器")
    expect(tab.heading("Ajustes")).to_be_visible()
    assert ok(me.get("/me"))["language"] is None


def test_another_device_follows_the_account_and_so_does_its_offline_screen(open_tab, site):
    me = Player.registered(url=site)
    ok(me.patch("/me", {"language": "es"}))
    tab = open_tab("/help", me, service_worker=True)
    tab.sees("Otras formas de jugar")
    # A worker that was still installing as the language changed has kept the English screen. The
    # app renews it when it next comes into view.
    controlled(tab).page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    until(tab, lambda: "Tus relojes siguen corriendo" in (tab.page.evaluate(KEPT_OFFLINE) or ""))
    assert tab.page.request.get(f"{site}/manifest.webmanifest").json()["name"] == "Dudo"

    ok(me.patch("/me", {"language": None}))
    tab.page.reload()
    tab.sees("Other ways to play")
    assert tab.page.evaluate(LOADED) == []
    assert ok(me.get("/me"))["language"] is None


def test_fields_take_what_an_input_method_types(open_tab, site):
    me, *friends = (Player.registered(url=site) for _ in range(4))
    tab = open_tab("/settings", me)
    days = tab.field("Days away")
    days.fill("１２")  # noqa: RUF001
    expect(days).to_have_value("12")
    let_through = [
        days.evaluate(ENTER, how) for how in ({"isComposing": True}, {"keyCode": 229}, {})
    ]
    assert let_through == [False, False, True]

    tab.visit("/new").page.get_by_text("Hold seats, or make it for others").click()
    tab.field("Hold seats for").fill("{}，{}、{}".format(*(each.username for each in friends)))  # noqa: RUF001
    tab.press("Make the table")
    assert ok(me.get(tab.game_path()))["max_seats"] == 4
