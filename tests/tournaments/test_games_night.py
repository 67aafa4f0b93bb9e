"""Thirty guests behind one address, under the default limits."""

from types import SimpleNamespace

from liarsdice_server import limits
from tests.support.clients import Player, ok
from tests.support.tournaments import Event

GUESTS, TABLES = 30, 8


def test_thirty_guests_join_and_play_a_tournament(db, limited, monkeypatch):
    # No bucket drains, however slow the machine.
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: 0.0))
    organiser, *guests = (
        Player().signed_in(ok(Player().post("/guests"), 201)) for _ in range(GUESTS + 1)
    )
    event = Event(organiser, guests, rounds=1, rules={"dice": 1}, clock={"turn_seconds": 30})
    tables = event.start().tables()
    assert len(tables) == TABLES
    owners = set()
    for guest in guests:
        ticket = ok(guest.post("/me/stream-tickets"), 201)["ticket"]
        owners.add(Player().get(f"{event.path}/stream?ticket={ticket}").wait.owner)
    assert owners == {guest.id for guest in guests}, "Streams count by player, and not by address."
    for table in tables:
        assert table.finish()["status"] == "finished"
    assert event.carry_on()["status"] == "finished"
    assert len(event.standings()) == GUESTS


def test_an_address_has_room_for_their_browsers_at_a_move_a_second(settings):
    # Each browser at the table reads the view, the log and its turns. The mover's adds two.
    a_second = 3 * GUESTS + 2 * TABLES
    rate = settings.RATES["address"]
    assert rate.burst / rate.seconds > a_second
    # Before they are guests, their streams of the tournament's page do count by address.
    assert settings.QUOTAS["waiting_connections"] > GUESTS
