"""What a player at an open table sees when a moderator acts."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.processes import Deployment
from tests.support.tabs import PHONE


@pytest.fixture(scope="module")
def moderated(tmp_path_factory, browser):
    """A server's address, and a way to act on it as a moderator."""
    with Deployment(tmp_path_factory.mktemp("moderated")) as deployment:
        url = deployment.start().url
        deployment.run("role", Player.registered("warden", url=url).username, "moderator")
        with browser.new_context(base_url=url) as context:
            page = context.new_page()
            page.goto("/admin/")
            page.get_by_label("Username").fill("warden")
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Log in").click()
            page.wait_for_url("/admin/")

            def act(action, subject):
                page.goto(f"/admin/act/{action}/{subject}/")
                page.get_by_label("Reason").fill("Abuse")
                page.locator("#content button[type=submit]").click()
                page.wait_for_url("/admin/")

            yield url, act


def test_a_hidden_message_goes_and_a_suspended_player_is_told(moderated, open_tab):
    url, act = moderated
    ann, bo = (Player.registered(url=url) for _ in range(2))
    game = Game(ann, bo)
    message = ok(bo.post(f"{game.path}/messages", {"text": "something rude"}), 201)
    tab = open_tab(game.path, ann, url=url)
    expect(tab.page.get_by_text("something rude").first).to_be_attached()
    act("hide_message", message["id"])
    # Sooner than the table's own periodic check.
    expect(tab.page.get_by_text("something rude")).to_have_count(0, timeout=8000)

    act("suspend", ann.id)
    tab.sees("Your account is suspended")
    tab.page.set_viewport_size(PHONE)
    tab.page.clock.install()
    tab.page.reload()
    tab.sees("Your account is suspended")
    expect(tab.page.get_by_text("Reconnecting")).to_have_count(0)
    tab.audit()

    act("reinstate", ann.id)
    tab.page.clock.fast_forward(10_000)
    tab.sees(bo.username)
    expect(tab.page.get_by_text("Your account is suspended")).to_have_count(0)
    tab.forgive("status of 403")
