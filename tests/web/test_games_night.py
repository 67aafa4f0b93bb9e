"""A laptop that serves the room: a table made for others, played over plain HTTP."""

import re

from playwright.sync_api import expect

from tests.support.clients import Player, ok
from tests.support.processes import CHEAP_PASSWORDS, SQLITE_FILE, migrated_sqlite
from tests.support.services import free_port
from tests.support.tabs import PHONE
from tests.web.test_table_strangers import verify

# The browser takes this name to the loopback, so the test needs no network.
ON_A_NETWORK = """
from liarsdice_server.network import interfaces
interfaces.addresses = lambda family: ["laptop.test"]
"""


def test_a_phone_follows_the_laptops_link_and_plays_at_its_table(open_tab, embedded):
    embedded.prelude, port = CHEAP_PASSWORDS + ON_A_NETWORK, free_port()
    embedded.data_dir.mkdir()
    (embedded.data_dir / SQLITE_FILE).write_bytes(migrated_sqlite().read_bytes())
    server = embedded.spawn("serve", "--host", "0.0.0.0", "--port", port, port=port)
    shared = f"http://laptop.test:{port}"
    assert f"Others join at {shared}\n█" in server.log
    boss, ann, bo = (Player.registered(name, server.url) for name in ("boss", "ann", "bo"))

    laptop = open_tab("/new", boss, server.url)
    laptop.page.get_by_text("Hold seats, or make it for others").click()
    laptop.field("Hold seats for").fill("@ann\nbob")
    laptop.field("I am not playing").check()
    laptop.press("Make the table")
    laptop.sees("No player is called bob")
    laptop.forgive("400")
    laptop.field("Hold seats for").fill("@ann\nbo")
    laptop.press("Make the table")
    path, held = laptop.game_path(), laptop.page.get_by_text("Held seat")
    expect(held).to_have_count(2)
    laptop.page.get_by_text("QR code", exact=True).click()
    expect(laptop.page.get_by_role("img", name="QR code of the invite link")).to_be_visible()
    laptop.audit()
    origin, route = laptop.field("Invite link").input_value().split("/#")
    assert origin == shared

    phone = open_tab(route, url=origin, viewport=PHONE)
    assert not phone.page.evaluate("isSecureContext")
    phone.forgive("Cross-Origin-Opener-Policy header has been ignored")
    ok(bo.delete(f"/me/invitations/{path.rpartition('/')[2]}"), 204)
    expect(held).to_have_count(1)
    phone.press("Sit down as a guest")
    phone.press("Copy link")
    phone.sees(re.compile("Link copied|Copy the selected link"))
    laptop.sees("1 of 2 seated")
    ok(ann.post(f"{path}/join"))
    expect(laptop.page.get_by_role("img", name="5 dice under the cup")).to_have_count(2)
    expect(phone.page.get_by_role("img", name="5 dice under the cup")).to_have_count(1)
    ok(ann.post(f"{path}/moves", {"type": "resign"}))
    verify(phone)
    phone.sees("your own randomness went into every roll")
    verify(laptop)
    laptop.sees("Verified.")
    for tab in (laptop, phone):
        tab.page.close()
