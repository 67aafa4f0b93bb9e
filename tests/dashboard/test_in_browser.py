"""Operators at work on a real server, in a browser wherever one makes a difference."""

import html
import re
from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.support.admin_forms import action_path
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.operators import code_for
from tests.support.site import OPERATORS
from tests.support.streams import listening
from tests.support.tabs import DESKTOP, PATIENCE_MS, PHONE

ROLES = tuple(OPERATORS)


@pytest.fixture(scope="module")
def window(browser, site):
    with browser.new_context(base_url=site, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


@pytest.fixture
def page(window, site, site_operators):
    """A page on which the administrator is signed in."""
    cookies = site_operators["administrator"].http.cookies
    window.context.clear_cookies()
    window.context.add_cookies([{"name": k, "value": v, "url": site} for k, v in cookies.items()])
    window.set_viewport_size(DESKTOP)
    return window


def failed_delivery(site, site_sql, player):
    """Really failing takes many hours of retries, so the row is written as they would leave it."""
    key = player.id.replace("-", "")
    site_sql(
        "INSERT INTO players_webhook (id, player_id, url, secret, events, created_at,"
        " disabled_reason) VALUES (?1, ?1, ?2, 'c2VjcmV0', '', datetime('now'), '')",
        key,
        f"{site}/no-receiver",
    )
    site_sql(
        "INSERT INTO players_delivery (id, player_id, webhook_id, channel, kind, data, status,"
        " created_at, attempts, attempted_at, result, lease) VALUES (?1, ?1, ?1, 'webhook',"
        " 'your_turn', '{}', 'failed', datetime('now'), 8, datetime('now'), 'HTTP 500', 'none')",
        key,
    )
    return player.id


def sign_in(page, username):
    page.goto("/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


@pytest.mark.parametrize("role", ROLES)
def test_a_role_takes_its_own_actions_and_is_refused_the_others(
    site, site_sql, site_operators, role
):
    ann, bo, cy = (Player.registered(url=site) for _ in range(3))
    game = Game(ann, bo, cy)
    for text in ("rude", "harmless"):
        message = ok(ann.post(f"{game.path}/messages", {"text": text}), 201)
        ok(bo.post(f"{game.path}/messages/{message['id']}/report"), 204)
    [(report,)] = site_sql("SELECT max(id) FROM games_report")
    [(seat,)] = site_sql("SELECT id FROM games_seat WHERE player_id = ?", UUID(cy.id).hex)
    delivery = failed_delivery(site, site_sql, ann)
    table, profile = f"games/game/{game.id}/change/", f"players/player/{cy.id}/change/"
    steps = [
        ("moderator", table, "Extend deadline", "extend_deadline", game.id),
        ("moderator", table, "Resolve turn now", "resolve_turn", game.id),
        ("moderator", table, "Remove from game", "remove_player", seat),
        ("moderator", table, "Cancel game", "cancel_game", game.id),
        ("moderator", "games/report/", "Dismiss report", "dismiss_report", report),
        ("moderator", "games/report/", "Hide message", "hide_message", message["id"]),
        ("moderator", profile, "Suspend", "suspend", cy.id),
        ("moderator", profile, "Reinstate", "reinstate", cy.id),
        ("moderator", profile, "Revoke tokens", "revoke_tokens", cy.id),
        ("administrator", profile, "Assign role", "assign_role", cy.id),
        ("administrator", "players/delivery/", "Retry now", "retry_delivery", delivery),
        ("administrator", "", "Pause all clocks", "pause_clocks", None),
        ("administrator", "", "Resume all clocks", "resume_clocks", None),
    ]
    operator, taken = site_operators[role], []
    for least, where, label, action, subject in steps:
        shown = operator.http.get(f"/admin/{where}")
        assert shown.status_code == 200
        links = re.findall(f'href="(/admin/act/{action}/[^"]*)"', shown.text)
        if ROLES.index(role) >= ROLES.index(least):
            assert label in shown.text
            operator.submit(html.unescape(links[0]), reason=f"As {role}", role="viewer")
            taken.append((action,))
        else:
            assert links == []
            refusal = operator.http.get(action_path(action, subject))
            assert refusal.status_code == 403 and "Your role does not allow" in refusal.text
    audited = "SELECT action FROM players_auditentry WHERE reason = ? ORDER BY id"
    assert site_sql(audited, f"As {role}") == taken
    assert game.view()["status"] == ("active" if role == "viewer" else "cancelled")
    assert cy.get("/me").status_code == (200 if role == "viewer" else 401)


CLIPPED_BUTTONS = """buttons => buttons.filter(button => {
    const box = button.getBoundingClientRect();
    let cut = box.left < 0 || box.right > innerWidth || button.scrollWidth > button.clientWidth + 1;
    for (let around = button.parentElement; around; around = around.parentElement) {
        const edge = around.getBoundingClientRect();
        cut ||= getComputedStyle(around).overflowX !== "visible" && box.right > edge.right + 1;
    }
    return cut;
}).map(button => button.innerText)"""


def test_every_button_is_whole_without_scrolling_sideways(site, site_sql, page):
    ann, bo = (Player.registered(letter * 32, url=site) for letter in "WM")
    game = Game(ann, bo)
    message = ok(ann.post(f"{game.path}/messages", {"text": "W" * 200}), 201)
    ok(bo.post(f"{game.path}/messages/{message['id']}/report", {"reason": "M" * 200}), 204)
    failed_delivery(site, site_sql, ann)
    for where in (
        *("", "games/report/", "players/delivery/", f"games/game/{game.id}/change/"),
        *(f"players/player/{ann.id}/change/", f"act/extend_deadline/{game.id}/"),
    ):
        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            page.goto(f"/admin/{where}")
            page.evaluate("document.fonts.ready")
            buttons = page.locator("#content :is(a[href*='/act/'], button, .ld-tabs a):visible")
            assert buttons.count(), where
            assert buttons.evaluate_all(CLIPPED_BUTTONS) == [], (where, size)


def test_a_double_click_on_a_slow_link_extends_once(site, page):
    game = Game(*(Player.registered(url=site) for _ in range(2)))
    page.goto(f"/admin/act/extend_deadline/{game.id}/")
    page.get_by_label("Reason").fill("Asked to")

    abandoned = []

    def arrive_twice(route):
        # The browser abandons the first click's request, but the server has had it.
        if not abandoned:
            abandoned.append(route.fetch(max_redirects=0))
        route.continue_()

    # The route stays, because a request that starts while it is being removed can hang.
    page.route(f"**/act/extend_deadline/{game.id}/", arrive_twice)
    page.get_by_role("button", name="Extend deadline").click()
    expect(page.get_by_text("It was not done a second time")).to_be_visible()
    assert len(game.events("deadline_extended")) == 1


def test_a_suspended_players_stream_stops(site, page):
    ann, bo = (Player.registered(url=site) for _ in range(2))
    game = Game(ann, bo)
    page.goto(f"/admin/act/suspend/{ann.id}/")
    page.get_by_label("Reason").fill("Abuse")
    with listening(ann, f"{game.path}/stream") as stream:
        page.get_by_role("button", name="Suspend").click()
        # A stream left open would time out here.
        stream.rest()
    refused(ann.get("/me"), 403, "suspended")


def test_an_operator_enrols_and_is_then_asked_for_a_code(site, site_deployment, page):
    page.context.clear_cookies()
    site_deployment.run("role", Player.registered("careful", url=site).username, "viewer")
    sign_in(page, "careful")
    # The name shows before the script that opens its menu has loaded.
    page.wait_for_url("/admin/")
    page.get_by_text("careful", exact=True).first.click()
    page.get_by_role("link", name="Two-step sign-in").click()
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Set up").click()
    expect(page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    key = page.locator("#key").inner_text()
    page.get_by_label("Code").fill(code_for(key))
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("Two-step sign-in is on.")).to_be_visible()

    page.context.clear_cookies()
    sign_in(page, "careful")
    page.get_by_label("Code").wait_for()
    page.goto("/admin/games/game/")
    page.get_by_label("Code").fill(code_for(key, 1))
    page.get_by_role("button", name="Verify").click()
    expect(page).to_have_url("/admin/games/game/")
