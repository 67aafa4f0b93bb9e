"""The run's one browser: the system's Chromium, through Playwright's synchronous API."""

import shutil

import pytest
from django.db import connections

from tests.support.programs import not_tested

UNWANTED_FEATURES = [
    # Each of these starts processes for every new window, and no test sees them.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # These make a new frame or process for each page that a tab loads.
    "ProactivelySwapBrowsingInstance",
    "RenderDocument",
    # These call outside services, or hold back a page's first input. Playwright turns most of
    # them off too, but this list replaces its own.
    "AimEnabled",
    "AutofillServerCommunication",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
FLAGS = [
    # Chromium draws its own tabs and toolbar even with no screen. These leave less to draw.
    "--kiosk",
    "--animation-duration-scale=0",
    "--force-prefers-reduced-motion",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    # The name laptop.test gives an origin that is no secure context, as on a phone over plain
    # HTTP. No outside name resolves.
    "--no-proxy-server",
    "--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def launch_options():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        not_tested("chromium is not on PATH")
    return {"executable_path": program, "args": FLAGS}


@pytest.fixture(scope="session")
def browser():
    """Playwright keeps an event loop running in this thread, so browser tests are run last."""
    from playwright.sync_api import Error, sync_playwright

    options = launch_options()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code. It would refuse queries, and it opens
        # connections that can be closed only while the loop runs.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        try:
            chromium = playwright.chromium.launch(**options)
        except Error as error:
            not_tested(f"Chromium does not launch: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()
        connections.close_all()
