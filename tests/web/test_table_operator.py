"""What the browser table says when the server restarts or an operator steps in."""

import time
from uuid import UUID

from playwright.sync_api import expect

from tests.support.clients import ok
from tests.support.tabs import REVEAL_STAYS
from tests.web.test_table import seated


def test_a_restart_in_a_short_turn_gives_the_time_back_and_says_so(open_tab, site, site_deployment):
    server = site_deployment.processes[0]
    # Short enough to be told of its new deadline at once, yet no slow machine uses it up.
    game = seated(site, clock={"turn_seconds": 110})
    deadline = game.view()["turn"]["deadline"]
    tab = open_tab(game.path, game.mover)
    tab.catch_up(tab.heading("Your turn"))
    server.kill()
    time.sleep(2)  # Any shorter silence is not an outage.
    server.restart()
    tab.sees("The server was down, so this turn got")
    assert game.view()["turn"]["deadline"] > deadline
    tab.press("Bid 1 two")
    expect(tab.heading("Waiting for")).to_be_visible()
    expect(tab.page.get_by_text("so this turn got")).to_be_hidden()
    assert game.events("turn_missed") == []
    tab.forgive("net::ERR_")


def test_a_removal_a_hidden_message_and_a_pause_are_shown_as_what_they_are(
    open_tab, site, site_operators, site_sql
):
    act, game = site_operators["administrator"].act, seated(site, 3)
    me, _, rude = game.players
    message = ok(rude.post(f"{game.path}/messages", {"text": "Rude"}), 201)
    ok(me.post(f"{game.path}/messages/{message['id']}/report"), 204)
    tab = open_tab(game.path, me, script=REVEAL_STAYS)
    tab.sees("Rude")
    [(seat,)] = site_sql("SELECT id FROM games_seat WHERE player_id = ?", UUID(rude.id).hex)
    act("hide_message", message["id"])
    act("remove_player", seat)
    act("pause_clocks")
    tab.sees(f"An operator removed {rude.username} from the game")
    expect(tab.page.locator(".said")).to_have_count(0)
    tab.catch_up(tab.page.get_by_text("The operator has paused all clocks"))
    expect(tab.page.locator("main")).not_to_contain_text("ran out of time")
    tab.visit("/lobby").sees("Paused for maintenance.")
    act("resume_clocks")
    expect(tab.page.get_by_text("Paused for maintenance.")).to_be_hidden()
