"""A club's tournament is seen, entered and run by the club."""

from tests.support.clients import ok, refused
from tests.support.clubs import Club
from tests.support.tournaments import Event, crowd


def test_it_starts_from_the_clubs_rules_and_only_its_organisers_make_it(ann, bo, cy):
    club = Club(ann, [bo], rules="perudo", clock={"turn_seconds": 45})
    view = Event(ann, club=club.id, clock={"max_missed": 1}).view(bo)
    assert (view["rules"]["preset"], view["clock"]["turn_seconds"]) == ("perudo", 45)
    assert (view["club"], view["club_name"]) == (club.id, "Thursday dice")
    body = {"name": "Mine", "club": club.id}
    refused(bo.post("/tournaments", body), 403, "forbidden")
    refused(cy.post("/tournaments", body), 404, "not_found")
    assert ann.post("/tournaments", {**body, "visibility": "public"}).status_code == 400


def test_members_need_no_code_and_no_code_serves_an_outsider(ann, bo, cy):
    event = Event(ann, [ann], club=Club(ann, [bo]).id)
    refused(event.join(cy), 404, "not_found")
    refused(cy.get(f"{event.path}?invite_code={event.code}"), 404, "not_found")
    assert ok(event.order("invitations", {"usernames": "cy"}))["refused"] == ["cy"]
    refused(event.order("organisers", {"username": "cy"}), 403, "forbidden")
    assert [row["id"] for row in bo.everything("/me/tournaments")] == [event.id]
    ok(event.order("bots"))
    (table,) = event.start().tables()
    ok(bo.get(table.path))
    code = ok(ann.get(table.path))["invite_code"]
    refused(cy.get(f"{table.path}?invite_code={code}"), 403, "forbidden")
    assert ok(bo.post(f"{event.path}/join"))["invite_code"] is None


def test_whoever_organises_the_club_runs_it(ann, bo):
    club = Club(ann, [bo])
    ok(club.set_role(bo, "organiser"))
    event = Event(bo, club=club.id)
    ok(ann.patch(event.path, {"rounds": 2}))
    ok(club.set_role(bo, "member"))
    refused(event.order("cancel"), 403, "forbidden")


def test_removal_from_the_club_takes_no_rival_out_of_what_has_started(ann, bo):
    club = Club(ann, [bo])
    started, waiting = (Event(ann, [ann, bo], club=club.id) for _ in range(2))
    started.start()
    ok(club.remove(bo))
    assert started.view(bo)["you"]["game_id"] and waiting.view()["entrants"] == 1
    assert [row["id"] for row in bo.everything("/me/tournaments")] == [started.id]


def test_a_tournament_joins_a_club_only_if_its_entrants_are_members(ann):
    (guest,) = crowd(1)
    club, event = Club(ann), Event(ann, [guest])
    assert [*ann.patch(event.path, {"club": club.id}).json()["errors"]] == ["club"]
    ok(club.join(guest))
    assert ok(ann.patch(event.path, {"club": club.id}))["club"] == club.id
