"""Tables and tournaments for members only."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Seat
from tests.support.clients import Game, ok, refused
from tests.support.clubs import Club
from tests.support.races import at_once
from tests.support.tournaments import Event, crowd


def open_tables(club, player):
    return [row["id"] for row in player.everything(f"{club.path}/games?status=waiting")]


def test_a_table_starts_from_the_clubs_rules_and_clock(ann, bo):
    club = Club(ann, [bo], rules={"dice": 3}, clock={"turn_seconds": 45, "max_missed": 2})
    view = Game(bo, club=club.id, clock={"max_missed": 1}).view()
    assert (view["club"], view["rules"]["dice"]) == (club.id, 3)
    assert (view["clock"]["turn_seconds"], view["clock"]["max_missed"]) == (45, 1)
    assert Game(bo, club=club.id, rules="classic").view()["rules"]["dice"] == 5


def test_a_member_needs_no_code_and_an_outsider_can_do_nothing_with_one(ann, bo, cy, anyone):
    club = Club(ann, [bo], visibility="public")
    game = Game(ann, club=club.id, max_seats=3)
    assert open_tables(club, bo) == [game.id] and anyone.everything("/games") == []
    refused(cy.get(game.path), 404, "not_found")
    for answer in (
        game.join(cy),
        anyone.get(f"{game.path}/events?invite_code={game.code}"),
        cy.get(f"{club.path}/games"),
        cy.post("/games", {"club": club.id}),
        ann.post(f"{game.path}/invitations", {"username": "cy"}),
        ann.post("/games", {"club": club.id, "reserve": ["cy"]}),
    ):
        refused(answer, 403, "forbidden")
    refused(ann.post("/games", {"club": club.id, "visibility": "public"}), 400, "invalid_request")
    ok(bo.post(f"{game.path}/join"))
    assert ok(ann.post(f"{game.path}/bots"))["status"] == "active"


@pytest.mark.sqlite
def test_a_move_at_a_clubs_table_asks_nothing_of_the_club(ann, bo):
    game = Game(ann, bo, club=Club(ann, [bo]).id)
    mover = game.mover
    with CaptureQueriesContext(connection) as queries:
        ok(game.bid(1, 2, mover))
    assert len(queries) and not any("clubs_" in str(query["sql"]) for query in queries)


def test_a_block_holds_at_a_clubs_table(ann, bo, cy):
    club = Club(ann, [bo, cy])
    ok(bo.post("/me/blocks", {"username": "cy"}), 201)
    refused(Game(bo, club=club.id).join(cy), 403, "forbidden")


def test_a_rematch_stays_in_the_club_and_is_for_its_own_players(ann, bo, cy):
    [other] = crowd(1)
    club = Club(ann, [bo, cy, other])
    game = Game(ann, bo, cy, club=club.id)
    ok(club.remove(cy))
    game.finish()
    refused(cy.post(f"{game.path}/rematch"), 403, "forbidden")
    again = ann.post(f"{game.path}/rematch").json()
    assert (again["club"], again["max_seats"]) == (club.id, 2)
    assert open_tables(club, other) == []
    refused(other.post(f"/games/{again['id']}/join"), 404, "not_found")
    assert bo.post(f"{game.path}/rematch").json()["status"] == "active"


@pytest.mark.sqlite
def test_whoever_goes_leaves_waiting_tables_and_tournaments_and_plays_on_in_games(ann, bo, cy):
    club = Club(ann, [bo, cy])
    playing, waiting = Game(ann, bo, club=club.id), Game(bo, cy, club=club.id, max_seats=3)
    held, managed = Game(ann, club=club.id, reserve=["bo"]), Game(bo, club=club.id, sit=False)
    event = Event(ann, [ann, bo, cy], club=club.id)
    ok(ann.put(f"{club.path}/bars/{bo.id}"))
    assert [seat["player"]["id"] for seat in waiting.view(cy)["seats"]] == [cy.id]
    assert held.view()["held_seats"] == 0 and managed.view(ann)["status"] == "cancelled"
    assert event.view()["entrants"] == 2 and event.join(bo).status_code in (403, 404)
    assert playing.view(bo)["you"]["dice"]


@pytest.mark.postgres
def test_nobody_sits_or_enters_while_being_removed(transactional_db):
    owner, player = crowd(2)
    club = Club(owner, [player])
    game, event = Game(owner, club=club.id, max_seats=3), Event(owner, club=club.id)
    racers = (game.join, event.join, club.remove, lambda p: p.post("/games", {"club": club.id}))
    assert at_once(*(partial(race, player) for race in racers))[2].status_code == 200
    assert not Seat.objects.filter(player=player.id).exists()
    assert event.view()["entrants"] == 0


def test_its_page_has_what_is_next_and_who_has_won(ann, bo, anyone):
    club = Club(ann, [bo], visibility="public")
    later = Event(ann, club=club.id)
    event = Event(ann, [ann, bo], club=club.id, rounds=1).start()
    assert ok(bo.get(club.path))["next_tournament"]["id"] == event.id
    event.play_out()
    assert ok(bo.get(club.path))["next_tournament"]["id"] == later.id
    assert ok(anyone.get(club.path))["next_tournament"] is None
    assert [row["id"] for row in bo.everything(f"{club.path}/tournaments?over=true")] == [event.id]
    [win] = anyone.everything(f"{club.path}/winners")
    assert (win["player"]["id"], win["tournament_id"]) == (ann.id, event.id)
