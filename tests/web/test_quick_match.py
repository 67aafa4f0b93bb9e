"""Quick match in the browser: one tap is one game, with fair dice, and nobody waits untold."""

import itertools
from uuid import UUID

import pytest
from playwright.sync_api import expect

from tests.support.clients import Player, ok
from tests.support.matches import queue, quick_match
from tests.support.tabs import NO_PERIODIC_CHECK, PHONE

_pools = itertools.product((120, 300, 259200), ("common", "perudo", "classic"))


@pytest.fixture
def pool():
    """One that no other test queues in."""
    seconds, rules = next(_pools)
    return {"turn_seconds": seconds, "rules": rules}


@pytest.fixture
def seeker(open_tab, site):
    def seeker(pool, player=None, script=""):
        player = player or Player.registered(url=site)
        tab = open_tab("/match", player, viewport=PHONE, script=script)
        tab.page.get_by_text("Clock details").click()
        tab.field("Time for each turn").select_option(str(pool["turn_seconds"]))
        tab.field(pool["rules"].capitalize()).check()
        return tab

    return seeker


def test_a_second_tap_never_queues_again(seeker, pool):
    tab = seeker(pool)
    tab.button("Find a game").dblclick()
    tab.sees("Looking for opponents")
    tab.press("Find a game")
    expect(tab.button("Find a game")).to_be_enabled()
    assert len(tab.player().everything("/matchmaking")) == 1
    tab.press("Stop looking")
    expect(tab.page.get_by_text("Looking for opponents")).to_have_count(0)


def test_tapping_on_after_a_match_at_once_gives_one_game_with_the_whole_proof(seeker, pool, site):
    rival = Player.registered(url=site)
    for _ in range(2):
        queue(rival, **pool)
    tab = seeker(pool)
    tab.button("Find a game").evaluate("button => setInterval(() => button.click(), 5)")
    path = tab.game_path()
    tab.sees("Bids this round")
    [ticket] = tab.player().everything("/matchmaking")
    notes, fairness = tab.stored("games")[ticket["game"]], ok(rival.get(path))["fairness"]
    assert len(notes["entropy"]) == 32 and notes["entropy"] in fairness["entropy"]
    assert (notes["commitment"], notes["blind"]) == (fairness["commitment"], False)


def test_a_tap_after_a_lost_answer_leads_to_the_same_game(seeker, pool, site):
    rival = Player.registered(url=site)
    for _ in range(2):
        queue(rival, **pool)
    # The periodic check would find the match by itself, and leave before the second tap.
    tab = seeker(pool, script=NO_PERIODIC_CHECK)
    tab.page.route("**/me/stream?*", lambda route: route.abort())
    with tab.losing_answers("**/matchmaking"):
        tab.page.evaluate("dispatchEvent(new Event('online'))")
        tab.sees("Reconnecting")
        tab.press("Find a game")
        tab.sees("The server cannot be reached")
    tab.press("Find a game")
    path = tab.game_path()
    assert [f"/games/{each['game']}" for each in tab.player().everything("/matchmaking")] == [path]
    tab.page.close()
    tab.forgive("net::ERR_FAILED")


@pytest.mark.parametrize("away", ["on another screen", "with the app closed"])
def test_a_match_made_later_notes_the_entropy_and_claims_no_commitment(seeker, pool, site, away):
    tab = seeker(pool)
    tab.press("Find a game")
    tab.sees("Looking for opponents")
    tab.page.goto(f"{site}/account/reset" if "closed" in away else f"{site}/#/help")
    game = queue(Player.registered(url=site), **pool)["game"]
    tab.visit("/help").page.wait_for_function("() => localStorage['liarsdice.games']")
    [ticket] = tab.player().everything("/matchmaking")
    assert tab.stored("games") == {game: {"entropy": ticket["entropy"], "blind": True}}
    assert ticket["entropy"] in ok(tab.player().get(f"/games/{game}"))["fairness"]["entropy"]


def test_an_expired_search_says_so_and_offers_to_go_on_or_play_a_bot(seeker, pool, site_sql):
    tab = seeker(pool)
    me = tab.player()

    def expire(then_on):
        tab.sees("Looking for opponents")
        site_sql(
            "UPDATE games_ticket SET expires_at = strftime('%Y-%m-%d %H:%M:%f', 'now', '1 second')"
            " WHERE player_id = ? AND expires_at > datetime('now', '1 minute')",
            UUID(me.id).hex,
        )
        tab.visit(then_on).page.reload()
        tab.sees("No match was found in time")

    tab.press("Find a game")
    expire("/match")
    tab.press("Keep looking")
    expect(tab.button("Keep looking")).to_have_count(0)
    expire("/")
    tab.audit()
    tab.press("Play a bot")
    view = ok(me.get(tab.game_path()))
    assert [seat["bot_level"] for seat in view["seats"]] == [None, "normal"]
    assert view["rules"]["preset"] == pool["rules"]
    assert view["clock"]["turn_seconds"] == pool["turn_seconds"]


def test_vacations_are_offered_only_for_long_turns(seeker):
    tab = seeker({"turn_seconds": 3600, "rules": "perudo"})
    expect(tab.field("Vacations pause the clock")).to_have_count(0)
    tab.field("Time for each turn").select_option(label="12 hours")
    tab.field("Vacations pause the clock").check()
    tab.press("Find a game")
    tab.sees("Looking for opponents")
    assert [each["allow_vacation"] for each in tab.player().everything("/matchmaking")] == [True]


def test_the_wait_for_no_shows_is_explained(seeker, site):
    me, rival = Player.registered(url=site), Player.registered(url=site)
    for _ in range(2):
        ok(quick_match(me, rival, turn_seconds=777).resign(me))
    tab = seeker({"turn_seconds": 60, "rules": "classic"}, me)
    tab.press("Find a game")
    expect(tab.page.get_by_role("alert")).to_contain_text("without making a move")
    expect(tab.page.get_by_role("alert")).to_contain_text("queue again in 5")
    tab.forgive("status of 429")
