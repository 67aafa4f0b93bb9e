"""A browser tab on the table, which keeps a list of what its console complained about."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.clients import Player

PATIENCE_MS = 30_000
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
LAYOUT_CHECK = Path(__file__).with_name("layout.js").read_text()

expect.set_options(timeout=PATIENCE_MS)


class Tab:
    def __init__(self, browser, url, player=None, viewport=DESKTOP, scheme="light"):
        self.url, self.errors = url, []
        self.context = browser.new_context(
            viewport=viewport, color_scheme=scheme, reduced_motion="reduce"
        )
        self.context.set_default_timeout(PATIENCE_MS)
        # As on plain http from another machine, where neither exists.
        self.context.add_init_script(
            "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"
        )
        if player:
            card = {"id": player.id, "username": player.username, "kind": "person"}
            session = json.dumps(json.dumps({"token": player.token, "player": card}))
            self.context.add_init_script(f"localStorage['liarsdice.session'] ??= {session}")
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))

    def visit(self, path):
        self.page.goto(f"{self.url}/#{path}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def stored(self, name):
        return json.loads(self.page.evaluate("name => localStorage[name]", f"liarsdice.{name}"))

    def player(self):
        """The same account, through the API."""
        return Player(self.url).signed_in(self.stored("session"))

    def game_path(self):
        expect(self.page).to_have_url(re.compile("#/games/"))
        return re.search(r"/games/[\w-]+", self.page.url)[0]

    def catch_up(self, goal):
        """Skip the paced moves until `goal` shows."""
        while not goal.is_visible():
            expect(goal.or_(self.button("Skip ahead")).first).to_be_visible()
            # The button goes by itself when the moves run out, which a real click would wait on.
            self.button("Skip ahead").evaluate_all("found => found.forEach(each => each.click())")

    def forgive(self, pattern):
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    @contextmanager
    def offline(self):
        self.context.set_offline(True)
        self.sees("Reconnecting")
        yield
        self.context.set_offline(False)
        expect(self.page.get_by_text("Reconnecting")).to_be_hidden()
        self.forgive("net::ERR_INTERNET_DISCONNECTED")

    @contextmanager
    def losing_answers(self, pattern):
        """Changes sent to `pattern` are made, but no answer comes back. Retries do not wait."""

        def lose(route):
            if route.request.method == "GET":
                return route.fallback()
            route.fetch()
            return route.abort()

        self.page.route(pattern, lose)
        self.page.evaluate("""() => {
            const patient = (window.patientTimeout = setTimeout);
            window.setTimeout = (work, ms) => patient(work, Math.min(ms, 50));
        }""")
        yield
        self.page.evaluate("() => { window.setTimeout = window.patientTimeout; }")
        self.page.unroute(pattern, lose)
        self.forgive("net::ERR_FAILED")

    def layout_faults(self):
        expect(self.page.get_by_text("Loading…")).to_have_count(0)
        return self.page.evaluate(LAYOUT_CHECK)

    def audit(self):
        """No serious accessibility finding, and nothing to scroll sideways for."""
        expect(self.page.get_by_text("Loading…")).to_have_count(0)
        found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        serious = [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        assert not serious, serious
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"The page is {width} px wide."
