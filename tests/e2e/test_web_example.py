"""examples/web signs in from another origin and plays a whole game, in a real browser."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.checkout import ROOT
from tests.support.clients import PASSWORD, Player, ok
from tests.support.tabs import PATIENCE_MS

EXAMPLE = ROOT / "examples" / "web"


@pytest.fixture
def origin():
    handler = partial(SimpleHTTPRequestHandler, directory=EXAMPLE)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def test_the_example_signs_in_plays_refreshes_and_signs_out(site, origin, page):
    new = {"name": "Pocket Dice", "redirect_uris": [origin]}
    app = ok(Player.registered(url=site).post("/apps", new), 201)
    ann, faults = Player.registered(url=site), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    page.goto(origin)
    page.get_by_label("Server").fill(site)
    page.get_by_label("Client id").fill(app["client_id"])
    press("Sign in")
    page.get_by_label("Username").fill(ann.username)
    page.get_by_label("Password").fill(PASSWORD)
    press("Sign in")
    page.get_by_text("Let Pocket Dice use your account?").wait_for()
    assert Axe().run(page).response["violations"] == []
    press("Allow")
    press("Play a bot")

    ready = "document.querySelector('#moves:enabled:not([hidden])')"
    over = "document.getElementById('status').textContent.endsWith('wins.')"
    while page.wait_for_function(f"{ready} || {over}") and not page.evaluate(over):
        press("Liar!" if page.locator("#call").is_enabled() else "Bid")
    assert [game["status"] for game in ann.everything("/me/games?status=finished")] == ["finished"]
    assert faults == []

    page.evaluate("sessionStorage.pocketDice = sessionStorage.pocketDice.replace('lda_', 'lda_x')")
    with page.expect_response("**/oauth/token") as refresh:
        page.reload()
    assert refresh.value.ok
    expect(page.locator("#name")).to_have_text(ann.username)
    assert [each["scopes"] for each in ann.everything("/me/apps")] == [["play"]]
    with page.expect_response("**/oauth/revoke"):
        press("Sign out")
    assert ann.everything("/me/apps") == []
