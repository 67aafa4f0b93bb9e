"""The app can be installed, says so when it is offline, and runs no old script after an upgrade."""

import os
import shutil
import struct

from playwright.sync_api import expect

from tests.support.checkout import ROOT
from tests.support.chromium import launch_options
from tests.support.clients import Game, Player, ok
from tests.support.processes import Deployment
from tests.support.tabs import PHONE
from tests.web.workers import controlled, until, watch_badge

CACHED = """async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => url.split("/").at(-1)).sort();
}"""  # noqa: E501
OFFLINE_SCREEN = ["any-192.png", "base.css", "offline", "offline.js"]


def test_chromium_finds_the_app_installable(browser, site, tmp_path):
    # Nothing can be installed from a private window, which is what other tests use.
    context = browser.browser_type.launch_persistent_context(tmp_path, **launch_options())
    with context:
        page = context.pages[0]
        devtools = context.new_cdp_session(page)
        page.goto(f"{site}/account/sign-in")
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        page.goto(site)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert page.evaluate("navigator.serviceWorker.ready.then((r) => r.scope)") == f"{site}/"

        icons = page.request.get(f"{site}/manifest.webmanifest").json()["icons"]
        assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
        apple = page.locator("[rel=apple-touch-icon]").get_attribute("href")
        for icon in [*icons, {"src": apple, "sizes": "180x180"}]:
            width, height = struct.unpack(">II", page.request.get(site + icon["src"]).body()[16:24])
            assert f"{width}x{height}" == icon["sizes"]


def test_offline_the_app_says_so_and_then_returns_to_the_same_table(open_tab, site):
    me = Player.registered(url=site)
    game = Game(me, Player.registered(url=site))
    tab = controlled(open_tab(game.path, me, viewport=PHONE, service_worker=True))
    tab.page.reload()
    tab.sees("Bids this round")
    assert tab.page.evaluate(CACHED) == OFFLINE_SCREEN

    tab.context.set_offline(True)
    assert (
        tab.page.evaluate("fetch('/api/v1/rules').then(() => 'kept', () => 'failed')") == "failed"
    )
    tab.page.reload()
    tab.sees("Your clocks keep running")
    tab.press("Try again")
    tab.sees("Last tried at")
    assert tab.page.evaluate("document.images[0].naturalWidth") == 192
    assert tab.layout_faults() == []
    tab.audit()

    tab.context.set_offline(False)
    tab.sees("Bids this round")
    tab.forgive("net::ERR_INTERNET_DISCONNECTED")


def test_after_an_upgrade_no_old_script_runs(open_tab, tmp_path):
    release = tmp_path / "release"
    shutil.copytree(ROOT / "web", release / "web")
    path = os.pathsep.join([str(release), str(ROOT)])
    with Deployment(tmp_path / "data", env={"PYTHONPATH": path}) as deployment:
        deployment.cold = True
        server = deployment.serve()
        visitor, left_open = (
            controlled(open_tab("/nowhere", url=server.url, service_worker=True)) for _ in range(2)
        )
        visitor.page.reload()
        visitor.sees("Nothing here")
        old_caches = left_open.page.evaluate("caches.keys()")

        server.stop()
        visitor.page.reload()
        expect(visitor.heading("The server cannot be reached")).to_be_visible()
        main = release / "web/static/games/web/main.js"
        main.write_text(main.read_text().replace("Nothing here", "Upgraded"))
        server.start()
        visitor.sees("Upgraded")

        left_open.page.evaluate("""() => new Promise((heard) => {
            navigator.serviceWorker.addEventListener("message", () => heard());
            document.dispatchEvent(new Event("visibilitychange"));
        })""")
        left_open.sees("Nothing here")
        left_open.visit("/elsewhere").sees("Upgraded")
        assert left_open.page.evaluate("caches.keys()") != old_caches
        assert left_open.page.evaluate(CACHED) == OFFLINE_SCREEN
        for tab in (visitor, left_open):
            tab.page.close()
            tab.forgive("net::ERR_")


def test_the_title_and_the_icon_count_the_waiting_turns(open_tab, site):
    me, rival = Player.registered(url=site), Player.registered(url=site)
    games = [Game(me, rival), Game(me, rival)]
    for game in games:
        if game.mover is me:
            ok(game.bid(1, 2))
    tab = open_tab("/settings", me)
    badge = watch_badge(tab.page)

    def counts(title, number):
        expect(tab.page).to_have_title(title)
        until(tab, lambda: badge() == number)

    for game in games:
        ok(game.bid(2, 2))
    counts("(2) Your turn · Settings · Liar's Dice", 2)
    ok(games[0].bid(3, 2))
    counts("(1) Your turn · Settings · Liar's Dice", 1)
    tab.press("Sign out")
    counts("Play · Liar's Dice", 0)
    tab.forgive("status of 401")
