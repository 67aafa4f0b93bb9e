"""An organiser mends a tournament in the browser, and runs it again."""

from playwright.sync_api import expect

from tests.support.clients import Player, ok
from tests.support.tabs import PHONE
from tests.support.tournaments import Event
from tests.web.test_tournaments import LIVE, link

CUT_NAMES = """names => names.filter((name) => name.scrollWidth > name.clientWidth).length"""


def test_it_is_edited_shared_shown_to_a_room_and_run_again(open_tab, site):
    me, *others = (Player.registered(f"Maximiliana_Wolkenstein_{n}", url=site) for n in range(4))
    event = Event(me, others, clock=LIVE, rules={"dice": 3}, rounds=1)
    desk = open_tab(event.path, me, viewport=PHONE)
    expect(desk.page.locator("h1 + p")).to_contain_text("house rule")
    link(desk, "Edit").click()
    desk.field("Description (optional)").fill("Bring <b>snacks</b>")
    desk.field("Table size").select_option("3")
    desk.press("Save the changes")
    desk.sees("Bring <b>snacks</b>")
    assert event.view()["clock"]["game_seconds"] == 200 * 60
    desk.page.get_by_text("Co-organisers").click()
    desk.field("Their username").fill(others[0].username)
    desk.press("Add a co-organiser")
    expect(desk.button(f"Remove {others[0].username} as co-organiser")).to_be_visible()
    assert desk.layout_faults() == []

    guest = open_tab(event.path, others[1], viewport={"width": 1024, "height": 768})
    guest.sees("The format has changed since you entered.")
    expect(guest.field("Join link")).to_have_count(0)
    link(guest, "Projector view").click()
    desk.press("Start now")
    desk.sees("Start now, with 3 entrants?")
    desk.press("Yes, start")
    guest.sees("Table 1")
    assert guest.page.locator(".name, .name > span").evaluate_all(CUT_NAMES) == 0

    ok(event.order("cancel"))
    link(desk, "Run it again").click()
    desk.press("Make the tournament")
    expect(desk.page.get_by_text("No reply yet")).to_have_count(3)
    copy, first = me.everything("/me/tournaments")
    copied = ("name", "description", "rules", "clock", "table_size", "rounds", "break_seconds")
    assert [copy[name] for name in copied] == [first[name] for name in copied]
