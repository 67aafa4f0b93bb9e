"""An organiser edits a tournament, shares its running and takes invitations back."""

import csv
import io
from datetime import timedelta

import pytest

from liarsdice_server import timekeeping
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import PASSWORD, ok, refused
from tests.support.mail import send_due
from tests.support.races import at_once
from tests.support.tournaments import Event, crowd
from tournaments.models import Tournament, TournamentReport
from tournaments.services import moderation, stopped_players, sweep


def soon(**span):
    return (timekeeping.now() + timedelta(**span)).isoformat()


def edit(event, by=None, **changes):
    return (by or event.organiser).patch(event.path, changes)


def invite(event, player):
    sent = ok(event.order("invitations", {"usernames": [player.username]}))
    return next(outcome for outcome, names in sent.items() if names)


def name_helper(event, player):
    return ok(event.order("organisers", {"username": player.username}))


def test_an_edit_changes_what_it_gives_and_times_that_suited_follow_the_clock(ann):
    event = Event(ann, rules={"preset": "perudo"}, clock={"max_missed": 2}, rounds=5)
    view = ok(edit(event, description=" Bring  snacks \r\nand dice", clock={"turn_seconds": 30}))
    assert view["description"] == "Bring snacks\nand dice"
    assert (view["rules"]["preset"], view["rounds"], view["break_seconds"]) == ("perudo", 5, 10)
    assert view["clock"].items() >= {"max_missed": 2, "game_seconds": 1200}.items()
    assert ok(edit(event, description=""))["description"] == ""


def test_an_edit_that_cannot_hold_names_its_field_and_changes_nothing(ann):
    event = Event(ann, crowd(3), advance=3)
    for field, changes in {
        "max_players": {"max_players": 2},
        "advance": {"table_size": 2},
        "starts_at": {"starts_at": soon(hours=-1)},
        "description": {"description": "x" * 2001},
    }.items():
        answer = edit(event, name="Other", **changes)
        assert (answer.status_code, [*answer.json()["errors"]]) == (400, [field])
    assert event.view()["name"] == "Friday night"


def test_it_starts_at_its_new_time_and_entrants_are_told(ann, bo, cy, clock):
    Account.objects.update(email="a@example.org", email_confirmed=True)
    event = Event(ann, [ann, bo], starts_at=soon(hours=1))
    ok(edit(event, name="Saturday"))
    ok(edit(event, starts_at=soon(hours=3), rules="perudo"))
    assert event.view(bo)["you"]["changed"] == ["rules", "starts_at"]
    assert ok(event.join(cy))["you"]["changed"] == []
    clock.skip(hours=2)
    (mail,) = send_due()
    assert "Saturday has changed" in mail.subject and "Its new start time is" in mail.body
    assert event.carry_on()["status"] == "open"
    clock.skip(hours=2)
    assert event.carry_on()["status"] == "running"


def test_one_that_loses_its_time_waits_afresh(ann, clock):
    event = Event(ann, starts_at=soon(days=200))
    clock.skip(days=100)
    assert ok(edit(event, starts_at=None))["starts_at"] is None
    assert event.carry_on()["status"] == "open"


def test_after_the_start_only_its_words_change(ann, bo, cy):
    event = Event(ann, [bo, cy]).start()
    refused(edit(event, rounds=1), 409, "tournament_not_open")
    refused(edit(event, bo, name="Mine"), 403, "forbidden")
    ok(edit(event, name="Mended", rounds=3))
    assert event.tables()[0].view()["tournament"]["name"] == "Mended"


@pytest.mark.postgres
def test_an_edit_that_races_the_start_is_whole_or_refused(transactional_db):
    organiser, *players = crowd(5)
    event = Event(organiser, players, starts_at=soon(hours=1))
    Tournament.objects.update(starts_at=timekeeping.now(), wake_at=timekeeping.now())
    answer, _ = at_once(lambda: edit(event, table_size=2), sweep.sweep)
    event.carry_on()
    assert (answer.status_code, len(event.tables())) in [(200, 2), (409, 1)]


def test_a_co_organiser_runs_it_but_names_nobody(ann, bo, cy):
    event = Event(ann, [cy])
    name_helper(event, bo)
    name_helper(event, bo)
    assert [row["player"]["id"] for row in cy.everything(f"{event.path}/organisers")] == [bo.id]
    assert bo.everything("/me/tournaments")[0]["invite_code"] == event.code
    refused(bo.post(f"{event.path}/organisers", {"username": "cy"}), 403, "forbidden")
    ok(edit(event, bo, rounds=1))
    ok(bo.post(f"{event.path}/bots"))
    ok(bo.post(f"{event.path}/start"))
    ok(bo.get(event.tables()[0].path))
    assert len(ok(bo.get("/me/export"))["tournaments"]["co_organised"]) == 1
    ok(ann.delete(f"{event.path}/organisers/{bo.id}"))
    refused(bo.get(event.path), 404, "not_found")


@pytest.mark.parametrize("how", ["closes", "is suspended"])
def test_a_co_organiser_takes_over_from_an_organiser_who_is_gone(ann, bo, how):
    event = Event(ann)
    name_helper(event, bo)
    if how == "closes":
        ok(ann.delete("/me", {"password": PASSWORD}), 204)
    else:
        Account.objects.filter(id=ann.id).update(is_active=False)
        stopped_players.clear_tournaments()
    view = event.view(bo)
    assert (view["status"], view["organiser"]["id"]) == ("open", bo.id)


def test_an_invitation_can_be_taken_back_and_sent_again_but_not_to_pester(ann, bo):
    Account.objects.update(email="a@example.org", email_confirmed=True)
    event = Event(ann)
    for _ in range(5):
        assert invite(event, bo) == "invited"
        ok(ann.delete(f"{event.path}/invitations/{bo.id}"))
    refused(bo.post(f"{event.path}/join"), 404, "not_found")
    assert ann.everything(f"{event.path}/invitations") == bo.everything("/me/tournaments") == []
    assert Delivery.objects.filter(kind="tournament_invitation").count() == 3


def test_someone_who_left_can_be_invited_again_unless_they_decline(ann, bo):
    event = Event(ann)
    invite(event, bo)
    ok(bo.post(f"{event.path}/join"))
    ok(bo.post(f"{event.path}/withdraw"))
    assert [row["status"] for row in ann.everything(f"{event.path}/invitations")] == ["left"]
    assert invite(event, bo) == "invited"
    ok(bo.post(f"{event.path}/withdraw"))
    refused(ann.delete(f"{event.path}/invitations/{bo.id}"), 404, "not_found")
    assert invite(event, bo) == "refused"


def test_no_entrant_is_shown_a_private_code(ann, bo, cy):
    event = Event(ann, [cy], rounds=1)
    answers = [event.join(bo), bo.get("/me/tournaments")]
    event.start().play_out()
    parts = ("", "/stream", "/standings", "/standings.csv", "/rounds", "/organisers")
    answers += [bo.get(path) for path in ("/me/export", *(event.path + part for part in parts))]
    for answer in answers:
        assert answer.status_code == 200 and event.code.encode() not in answer.content


def test_an_organiser_either_plays_or_removes_players(ann, bo, cy):
    (dee,) = crowd(1)
    event = Event(ann, [ann, bo, dee]).start()
    name_helper(event, cy)
    refused(ann.delete(f"{event.path}/entrants/{bo.id}"), 403, "forbidden")
    ok(ann.post(f"{event.path}/withdraw"))
    refused(ann.delete(f"{event.path}/entrants/{bo.id}"), 403, "forbidden")
    ok(event.join(ann))
    ok(cy.delete(f"{event.path}/entrants/{bo.id}"))
    assert refused(event.join(cy), 403, "forbidden")["reason"] == "entering_after_removing"


def test_the_sheet_says_who_played_and_those_who_withdrew_can_read_it(ann):
    stayer, leaver, removed, early, late, fourth = crowd(6)
    event = Event(ann, [stayer, leaver, removed, early, fourth], break_seconds=60)
    ok(early.post(f"{event.path}/withdraw"))
    event.start()
    assert ok(leaver.post(f"{event.path}/withdraw"))["you"]["game_id"] is None
    ok(ann.delete(f"{event.path}/entrants/{removed.id}"))
    ok(event.tables()[0].resign(fourth))
    ok(event.join(late))
    for reader in (leaver, early):
        sheet = reader.get(f"{event.path}/standings.csv").content.decode("utf-8-sig")
        rows = {row["player_id"]: row for row in csv.DictReader(io.StringIO(sheet))}
        assert {id: (row["status"], row["round_reached"]) for id, row in rows.items()} == {
            stayer.id: ("played", "1"),
            fourth.id: ("played", "1"),
            leaver.id: ("withdrawn", "1"),
            removed.id: ("removed", "1"),
            late.id: ("did_not_play", "0"),
        }


def test_a_report_keeps_the_words_until_they_are_reset(ann, bo, cy):
    event = Event(ann, [bo], description="Rude")
    refused(cy.post(f"{event.path}/report"), 404, "not_found")
    for _ in range(2):
        ok(bo.post(f"{event.path}/report", {"reason": "Look"}), 204)
    ok(edit(event, description="Polite"))
    assert TournamentReport.objects.get().description == "Rude"
    moderation.reset_words(actor=Account.objects.get(id=cy.id), reason="x", tournament_id=event.id)
    assert TournamentReport.objects.get(description="").handled_at
    assert Tournament.objects.values_list("name", "description").get() == ("", "")
    assert event.view()["name"] == "Unnamed tournament"
    ok(bo.delete("/me", {"password": PASSWORD}), 204)
    assert not TournamentReport.objects.exists()
