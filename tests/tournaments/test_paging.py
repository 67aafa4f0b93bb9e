"""A screen can ask for just the part of a large tournament that it shows."""

import pytest

from tests.support.clients import ok
from tests.support.tournaments import Event, crowd

pytestmark = pytest.mark.sqlite


@pytest.fixture
def event(ann):
    return Event(ann, crowd(8), table_size=2).start()


def ranks(event, query):
    page = ok(event.organiser.get(f"{event.path}/standings?{query}"))
    return [row["rank"] for row in page["results"]]


def test_standings_start_at_any_rank_and_bring_one_players_row_along(event):
    ids = [row["player"]["id"] for row in event.standings()]
    assert ranks(event, "from_rank=4&limit=2") == [4, 5]
    assert ranks(event, "from_rank=9") == []
    for rank, expected in ((1, [1, 4, 5]), (5, [4, 5]), (8, [4, 5, 8])):
        assert ranks(event, f"from_rank=4&limit=2&with_player={ids[rank - 1]}") == expected
    assert ranks(event, f"limit=1&with_player={event.organiser.id}") == [1]

    rows = event.organiser.everything(f"{event.path}/standings?limit=2&with_player={ids[6]}")
    assert [row["rank"] for row in rows] == [1, 2, 7, 3, 4, 5, 6, 8]


def test_standings_are_searched_by_part_of_a_name_and_keep_their_ranks(event):
    last = max(event.players, key=lambda player: (len(player.username), player.username))
    assert ranks(event, f"search=@{last.username.upper()}") == [event.row(last)["rank"]]
    assert ranks(event, "search=NTRANT&limit=3") == [1, 2, 3]
    assert ranks(event, "search=nobody") == []


def test_a_round_gives_a_range_of_its_tables_and_says_how_far_they_go(event):
    (whole,) = event.rounds()
    (part,) = ok(event.organiser.get(f"{event.path}/rounds?from_table=2&to_table=3"))["results"]
    assert part == whole | {"tables": whole["tables"][1:3], "last_table": 4}


def test_a_bad_place_in_a_list_is_refused(ann):
    event = Event(ann)
    for query in ("standings?from_rank=0", "standings?with_player=me", "rounds?to_table=9999999"):
        assert ann.get(f"{event.path}/{query}").status_code == 400


def test_every_level_of_bot_that_is_offered_can_be_added(ann):
    event = Event(ann)
    levels = event.view()["bot_levels"]
    for level in levels:
        ok(event.order("bots", {"level": level}))
    assert event.view()["entrants"] == len(levels) >= 3
