"""How soon a phone with an empty cache can tap the first button, on DevTools' "Slow 4G"."""

import asyncio
import json
from statistics import median
from typing import Any, NamedTuple

from playwright.async_api import Browser, ViewportSize, async_playwright

from benchmarks.rig import full_set_up, report
from tests.support.chromium import launch_options
from tests.support.services import Postgres

PHONE: ViewportSize = {"width": 360, "height": 740}
SLOW_4G = {
    "offline": False,
    "latency": 562.5,
    "downloadThroughput": 1_440_000 / 8,
    "uploadThroughput": 675_000 / 8,
}
LANGUAGES = ("en", "es", "zh-Hans")
RUNS = 5
TARGET_SECONDS = 2.5
# Notes the first frame that shows the button, and what had arrived by then.
WATCH = """window.usable = new Promise((resolve) => {
    requestAnimationFrame(function look() {
        if (!document.querySelector(%s)?.offsetWidth) return requestAnimationFrame(look);
        const fetched = performance.getEntries().filter((each) => each.transferSize);
        const bytes = fetched.reduce((sum, each) => sum + each.transferSize, 0);
        resolve([performance.now() / 1000, bytes, fetched.length]);
    });
})"""


class Visit(NamedTuple):
    name: str
    path: str
    button: str
    # The browser's cookies and storage.
    state: Any = None


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres) as deployment:
        url = deployment.start().url
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(**launch_options())
            for visit in await _visits(browser, url):
                for language in LANGUAGES:
                    await _report(browser, url, visit, language)


async def _visits(browser: Browser, url: str) -> list[Visit]:
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(url)
        await page.get_by_role("button", name="Play as a guest").click()
        await page.get_by_role("link", name="With friends").click()
        await page.get_by_role("button", name="Make the table").click()
        link = (await page.get_by_label("Invite link", exact=True).input_value()).partition("#")[2]
        signed_in = await context.storage_state()
    return [
        Visit("A newcomer's first screen", "/", ".hero button"),
        Visit("A newcomer's invitation link", link, ".arriving .row button.primary"),
        Visit("A signed-in player's home", "/", ".hero button", signed_in),
    ]


async def _report(browser: Browser, url: str, visit: Visit, language: str) -> None:
    runs = [await _load(browser, url, visit, language) for _ in range(RUNS)]
    seconds, size, requests = map(median, zip(*runs, strict=True))
    figure = f"{seconds:.2f} s, {size / 1000:.0f} kB, {requests:.0f} requests"
    report(f"{visit.name} ({language})", figure, seconds <= TARGET_SECONDS)


async def _load(browser: Browser, url: str, visit: Visit, language: str) -> Any:
    context = await browser.new_context(
        viewport=PHONE, is_mobile=True, locale=language, storage_state=visit.state
    )
    async with context:
        await context.add_init_script(WATCH % json.dumps(visit.button))
        page = await context.new_page()
        devtools = await context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        await page.goto(f"{url}/#{visit.path}", wait_until="commit")
        return await asyncio.wait_for(page.evaluate("window.usable"), 60)
