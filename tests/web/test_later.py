"""A screen that is fetched on demand survives a lost connection and an upgrade."""

from playwright.sync_api import expect

SCRIPT = "**/tournaments.js*"


def test_a_screen_that_could_not_be_fetched_comes_when_it_can(open_tab):
    tab = open_tab("/")
    tab.sees("Five dice")
    tab.page.route(SCRIPT, lambda route: route.abort())
    tab.context.set_offline(True)
    tab.visit("/tournaments/00000000-0000-0000-0000-000000000001").sees("You are offline")
    tab.context.set_offline(False)
    tab.sees("The server cannot be reached")
    expect(tab.button("Try again")).to_be_visible()

    # The script now comes from another release, so the page must not run it.
    newer = 'export const version = "newer", modules = {};'
    with tab.page.expect_event("load"):
        tab.page.route(
            SCRIPT, lambda route: route.fulfill(body=newer, content_type="text/javascript"), times=1
        )
    tab.forgive("net::ERR_")
