"""A browser tab on the table, which keeps a list of what its console complained about."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.clients import Player
from tests.support.pseudo_language import PSEUDO, exactly

PATIENCE_MS = 60_000
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
LAYOUT_CHECK = Path(__file__).with_name("layout.js").read_text()

# The app fetches everything again every 15 seconds, which would hide news that never came.
NO_PERIODIC_CHECK = """{
    const every = setInterval;
    window.setInterval = (work, ms) => (ms === 15_000 ? 0 : every(work, ms));
}"""
# The next deal would take a reveal away after 5.5 seconds, and a slow machine could miss it.
REVEAL_STAYS = """{
    const later = setTimeout;
    window.setTimeout = (work, ms) => (ms > 5000 && ms <= 5500 ? 0 : later(work, ms));
}"""

expect.set_options(timeout=PATIENCE_MS)


class Windows:
    """Private windows. A new one costs more than most tests, so used ones are wiped and kept."""

    def __init__(self, browser, site):
        self.browser, self.site, self.spare = browser, site, []

    def take(self, service_worker):
        """Return an idle page in a context of its own."""
        if self.spare and not service_worker:
            return self.spare.pop()
        context = self.browser.new_context(
            reduced_motion="reduce", service_workers="allow" if service_worker else "block"
        )
        context.set_default_timeout(PATIENCE_MS)
        # As on plain http from another machine, where neither exists.
        context.add_init_script(
            "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"
        )
        return context.new_page()

    def give_back(self, page):
        context = page.context
        for other in context.pages:
            if other is not page:
                other.close()
        page.unroute_all(behavior="ignoreErrors")
        context.set_offline(False)
        # The app stops, yet the tab keeps its process, which it would not at about:blank.
        page.goto(f"{self.site}/service-worker.js")
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        context.clear_cookies()
        self.spare.append(page)


class Tab:
    """`script` runs before each page does, and `language` is what the browser asks pages in.

    The service worker is blocked unless a test asks for it. It takes over the page at a moment
    of its own, and Playwright cannot reliably intercept requests after that.
    """

    def __init__(
        self,
        windows,
        url,
        player=None,
        viewport=DESKTOP,
        scheme="light",
        script="",
        service_worker=False,
        language=None,
    ):
        self.url, self._windows, self.language = url, windows, language
        self._reusable = url == windows.site and not service_worker
        self._complaints, self._forgiven = [], []
        self.page = windows.take(service_worker)
        self.context = self.page.context
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme=scheme)
        if language:
            self.page.route(re.compile(r"^(?!.*/(api|static)/)"), self._ask_in_language)
        if player:
            card = {"id": player.id, "username": player.username, "kind": "person"}
            session = json.dumps(json.dumps({"token": player.token, "player": card}))
            script = f"localStorage['liarsdice.session'] ??= {session};{script}"
        self._script = self.context.add_init_script(f"if (location.host) {{ {script} }}")
        self.page.on("pageerror", self._hear_error)
        self.page.on("console", self._hear_console)

    def _ask_in_language(self, route):
        route.fallback(headers=route.request.headers | {"accept-language": self.language})

    def _whole(self, name):
        return exactly(name) if self.language == PSEUDO and isinstance(name, str) else name

    def _hear_error(self, error):
        self._complaints.append(str(error))

    def _hear_console(self, message):
        if message.type == "error":
            self._complaints.append(message.text)

    @property
    def errors(self):
        return [
            complaint
            for complaint in self._complaints
            if not any(re.search(pattern, complaint) for pattern in self._forgiven)
        ]

    def forgive(self, pattern):
        """Allow such errors in the whole test, since the console may report one late."""
        self._forgiven.append(pattern)

    def close(self):
        if not self._reusable or self.page.is_closed():
            self.context.close()
            return
        self.page.remove_listener("pageerror", self._hear_error)
        self.page.remove_listener("console", self._hear_console)
        self._script.close()
        self._windows.give_back(self.page)

    def install_clock(self):
        """Let the test move the page's time. It cannot be undone, so the window is not kept."""
        self._reusable = False
        self.page.clock.install()

    def visit(self, path):
        self.page.goto(f"{self.url}/#{path}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=self._whole(name), exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    @contextmanager
    def _within_half_a_second(self):
        """Hold back the app's half-second timers, so that a slow machine changes nothing."""
        self.page.evaluate("""() => {
            const later = setTimeout, held = [];
            window.setTimeout = (work, ms) => (ms === 500 ? -held.push(work) : later(work, ms));
            window.endDoubleTap = () => {
                window.setTimeout = later;
                held.forEach((work) => work());
            };
        }""")
        yield
        self.page.evaluate("endDoubleTap()")

    def double_click(self, name):
        self.button(name).first.click(trial=True)
        with self._within_half_a_second():
            self.button(name).first.dblclick(delay=100)

    def double_tap(self, name, between):
        """Tap twice on one spot as iOS does, with no click count, and `between()` in between."""
        self.button(name).click(trial=True)
        box = self.button(name).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        with self._within_half_a_second():
            self.page.mouse.click(*spot)
            between()
            self.page.mouse.click(*spot)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def field(self, label):
        return self.page.get_by_label(self._whole(label), exact=True)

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

        losing = True

        def lose(route):
            if route.request.method == "GET" or not losing:
                return route.fallback()
            route.fetch(max_retries=2)
            return route.abort()

        # The route stays, because a request that starts while it is being removed can hang.
        self.page.route(pattern, lose)
        self.page.evaluate("""() => {
            const patient = (window.patientTimeout = setTimeout);
            window.setTimeout = (work, ms) => patient(work, Math.min(ms, 50));
        }""")
        yield
        self.page.evaluate("() => { window.setTimeout = window.patientTimeout; }")
        losing = False
        self.forgive("net::ERR_FAILED")

    def layout_faults(self):
        expect(self.page.get_by_text("Loading…")).to_have_count(0)
        # The guard against double taps makes a control seem covered for a moment.
        expect(self.page.locator("[style*=pointer-events]")).to_have_count(0)
        return self.page.evaluate(LAYOUT_CHECK)

    def audit(self):
        """No serious accessibility finding, and nothing to scroll sideways for."""
        expect(self.page.get_by_text("Loading…")).to_have_count(0)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        found = self.page.evaluate(
            "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)"
        )
        serious = [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        assert not serious, serious
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"The page is {width} px wide."
