"""Reaches a tab's service worker, and what it shows outside the page."""

from tests.support.tabs import PATIENCE_MS
from tests.support.waiting import wait_until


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


def watch_badge(page_or_worker):
    """No browser lets its badge be read, so this gives the last count that it was handed."""
    page_or_worker.evaluate("""() => {
        const set = navigator.setAppBadge.bind(navigator);
        navigator.setAppBadge = (count) => set((self.badge = count));
    }""")
    return lambda: page_or_worker.evaluate("self.badge")


def deliver(tab, text):
    """Hand the worker a push, as Chromium does after decrypting one, and wait until it shows."""
    worker = worker_of(tab)
    worker.evaluate("""() => {
        const show = ServiceWorkerRegistration.prototype.showNotification;
        self.shown = new Promise((resolve) => {
            self.registration.showNotification = function (...what) {
                const showing = show.apply(this, what);
                resolve(showing);
                return showing;
            };
        });
    }""")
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
    # Chromium can forget a notification if it is asked for the list while it is showing that one.
    worker.evaluate("self.shown")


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
