"""The lists in the browser show what was done to a player's tournaments."""

from tests.support.clients import Player, ok
from tests.support.tabs import PHONE
from tests.support.tournaments import Event


def test_a_removal_and_a_cancellation_appear_at_once_and_stay_listed(open_tab, site):
    organiser, me = Player.registered(url=site), Player.registered(url=site)
    league, cup = (Event(organiser, [me], name=name) for name in ("League", "Cup"))
    tab = open_tab("/", me, viewport=PHONE)
    tab.sees("League")
    ok(organiser.delete(f"{league.path}/entrants/{me.id}"))
    tab.sees("You were removed")
    ok(cup.order("cancel"))
    tab.sees("Its organiser called it off.")
    tab.visit("/tournaments")
    tab.sees("My past tournaments")
    tab.sees("Its organiser called it off.")
