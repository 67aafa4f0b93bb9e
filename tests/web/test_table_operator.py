"""What the browser table says when the server restarts or an operator steps in."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.clients import ok
from tests.support.processes import Deployment
from tests.web.test_table import seated


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("operated")) as deployment:
        deployment.start()
        yield deployment


def operate(deployment, *calls):
    """Call the services behind the dashboard's buttons, as an operator."""
    script = (
        "from uuid import UUID",
        "from games.services import moderation, refereeing",
        "from players.models import Player",
        "actor = Player.objects.named('boss') or Player.objects.create_user('boss')",
        *(f"{name}(actor=actor, reason='A test', {arguments})" for name, arguments in calls),
    )
    deployment.run("shell", "-c", "\n".join(script))


def test_a_restart_in_a_short_turn_gives_the_time_back_and_says_so(open_tab, deployment):
    server = deployment.processes[0]
    game = seated(server.url, clock={"turn_seconds": 15})
    tab = open_tab(game.path, game.mover, url=server.url)
    tab.catch_up(tab.heading("Your turn"))
    server.kill()
    time.sleep(2)  # Any shorter silence is not an outage.
    server.restart()
    tab.sees("The server was down, so this turn got")
    tab.press("Bid 1 two")
    expect(tab.heading("Waiting for")).to_be_visible()
    expect(tab.page.get_by_text("so this turn got")).to_be_hidden()
    assert game.events("turn_missed") == []
    tab.forgive("net::ERR_")


def test_a_removal_a_hidden_message_and_a_pause_are_shown_as_what_they_are(open_tab, deployment):
    url = deployment.processes[0].url
    game = seated(url, 3)
    me, _, rude = game.players
    message = ok(rude.post(f"{game.path}/messages", {"text": "Rude"}), 201)
    ok(me.post(f"{game.path}/messages/{message['id']}/report"), 204)
    tab = open_tab(game.path, me, url=url)
    tab.sees("Rude")
    operate(
        deployment,
        ("moderation.hide_message", f"message_id=UUID('{message['id']}')"),
        ("refereeing.remove_player", f"game_id=UUID('{game.id}'), player_id=UUID('{rude.id}')"),
        ("refereeing.pause_clocks", ""),
    )
    # Another process cannot wake this server's streams, so have the tab check now.
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.sees(f"An operator removed {rude.username} from the game")
    expect(tab.page.locator(".said")).to_have_count(0)
    tab.catch_up(tab.page.get_by_text("The operator has paused all clocks"))
    expect(tab.page.locator("main")).not_to_contain_text("ran out of time")
    tab.visit("/lobby").sees("Paused for maintenance.")
    operate(deployment, ("refereeing.resume_clocks", ""))
    expect(tab.page.get_by_text("Paused for maintenance.")).to_be_hidden()


def test_a_player_who_is_suspended_at_the_table_is_told(open_tab, deployment):
    url = deployment.processes[0].url
    game = seated(url)
    me = game.mover
    tab = open_tab(game.path, me, url=url)
    tab.catch_up(tab.heading("Your turn"))
    operate(deployment, ("moderation.suspend", f"player_id=UUID('{me.id}')"))
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.sees("suspended")
    expect(tab.page.get_by_text("Reconnecting")).to_be_hidden()
    tab.page.close()
    tab.forgive("403")
