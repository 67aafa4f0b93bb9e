"""Reaches a tab's service worker, and what it shows outside the page."""

from pathlib import Path

from tests.support.tabs import PATIENCE_MS
from tests.support.waiting import wait_until

TRAY = Path(__file__).with_name("tray.js").read_text().rstrip().removesuffix(";")


def until(tab, condition):
    """Playwright hears of events only during a call, so each look makes one."""
    return wait_until(lambda: tab.page.evaluate("1") and condition(), PATIENCE_MS / 1000)


def controlled(tab):
    until(
        tab, lambda: tab.page.evaluate("navigator.serviceWorker.controller?.state") == "activated"
    )
    return tab


def worker_of(tab):
    return until(controlled(tab), lambda: tab.context.service_workers)[0]


def watch_badge(page):
    """No browser lets its badge be read, so this gives the last count that it was handed."""
    page.evaluate("""() => {
        const set = navigator.setAppBadge.bind(navigator);
        navigator.setAppBadge = (count) => set((self.badge = count));
    }""")
    return lambda: page.evaluate("self.badge")


def deliver(tab, text):
    """Hand the worker a push, as Chromium does after decrypting one."""
    worker_of(tab).evaluate(TRAY)
    devtools, found = tab.context.new_cdp_session(tab.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    registration = until(tab, lambda: found)[0]["registrationId"]
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": tab.url, "registrationId": registration, "data": text},
    )


def notifications(tab):
    """The body of each one on show."""
    return tab.page.evaluate("""async () => {
        const shown = await (await navigator.serviceWorker.ready).getNotifications();
        return shown.map(({ body }) => body).sort();
    }""")


def fire(tab, event):
    """Runs the worker's handler, for an event that only the system could cause, to its end."""
    return worker_of(tab).evaluate(f"""async () => {{
        const event = {event};
        let work;
        event.waitUntil = (promise) => (work = promise);
        self.dispatchEvent(event);
        await work;
    }}""")
