"""What a player at an open table sees when a moderator acts."""

from playwright.sync_api import expect

from tests.support.clients import Game, Player, ok
from tests.support.tabs import NO_PERIODIC_CHECK, PHONE


def test_a_hidden_message_goes_and_a_suspended_player_is_told(site, site_operators, open_tab):
    act = site_operators["moderator"].act
    ann, bo = (Player.registered(url=site) for _ in range(2))
    game = Game(ann, bo)
    message = ok(bo.post(f"{game.path}/messages", {"text": "something rude"}), 201)
    tab = open_tab(game.path, ann, script=NO_PERIODIC_CHECK)
    expect(tab.page.get_by_text("something rude").first).to_be_attached()
    act("hide_message", message["id"])
    expect(tab.page.get_by_text("something rude")).to_have_count(0)

    act("suspend", ann.id)
    tab.sees("Your account is suspended")
    expect(tab.page.get_by_text("Reconnecting")).to_be_hidden()
    tab.page.set_viewport_size(PHONE)
    tab.install_clock()
    tab.page.reload()
    tab.sees("Your account is suspended")
    expect(tab.page.get_by_text("Reconnecting")).to_have_count(0)
    tab.audit()

    act("reinstate", ann.id)
    tab.page.clock.fast_forward(10_000)
    tab.sees(bo.username)
    expect(tab.page.get_by_text("Your account is suspended")).to_have_count(0)
    tab.forgive("status of 403")
