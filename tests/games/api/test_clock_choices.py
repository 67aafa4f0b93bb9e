"""Which entrances take a bank and a limit, and the limit that is shown."""

from datetime import datetime, timedelta

import pytest

from games.models import Heartbeat
from games.services import outages
from tests.support.clients import Game, ok, refused


@pytest.mark.parametrize(
    "asked", [{"bank_seconds": 60}, {"game_seconds": 600}, {"quiet_hours": False}, {"clock": {}}]
)
def test_a_quick_match_refuses_more_of_a_clock_and_says_where_to_get_it(ann, asked):
    assert (
        "Make a table" in refused(ann.post("/matchmaking", asked), 400, "invalid_request")["detail"]
    )
    assert ann.everything("/matchmaking") == []


def test_the_limit_shown_allows_once_for_an_outage_from_the_next_move_on(ann, bo, clock):
    outages.api_beat()
    game = Game(ann, bo, clock={"game_seconds": 7200})
    limit = datetime.fromisoformat(game.view()["ends_at"])
    clock.ahead += timedelta(minutes=30)
    Heartbeat.objects.exclude(name="api").update(at=clock.now())
    outages.api_beat()
    for quantity in (1, 2):
        shown = datetime.fromisoformat(ok(game.bid(quantity, 2))["ends_at"])
        assert round((shown - limit) / timedelta(minutes=1)) == 30


@pytest.mark.parametrize(
    ("start", "end"), [("2300", "0730"), ("23h", "7h30"), ("\uff12\uff13\uff1a00", "730 am")]
)
def test_quiet_hours_are_read_in_other_countries_spellings(ann, start, end):
    me = ok(ann.patch("/me", {"quiet_hours": {"from": start, "to": end}}))
    assert me["quiet_hours"] == {"from": "23:00", "to": "07:30"}
