"""Who runs a club. It never has no owner, and it closes when its last member goes."""

from functools import partial

import pytest

from clubs import models
from clubs.services import members
from games.services import pruning
from players.models import Player as Account
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.clubs import Club
from tests.support.races import at_once
from tests.support.tournaments import Event, crowd


def test_an_organiser_has_power_over_members_only(ann, bo, cy):
    club = Club(ann, [bo, cy])
    refused(club.remove(cy, by=bo), 403, "forbidden")
    ok(club.set_role(bo, "Organiser"))
    for answer in (
        club.set_role(bo, "owner", by=bo),
        club.set_role(cy, "organiser", by=bo),
        club.set_role(ann, "member", by=bo),
        club.remove(ann, by=bo),
        bo.put(f"{club.path}/bars/{ann.id}"),
        bo.delete(club.path),
    ):
        assert refused(answer, 403, "forbidden")["reason"] == "not_club_owner"
    ok(club.remove(cy, by=bo))
    refused(club.set_role(cy, "member"), 404, "not_found")
    assert ok(club.set_role(bo, "member", by=bo))["invite_code"] is None


def test_the_only_owner_must_name_another_before_going(ann, bo):
    club = Club(ann, [bo])
    for answer in (club.leave(ann), club.remove(ann), club.set_role(ann, "member")):
        assert refused(answer, 403, "forbidden")["reason"] == "last_club_owner"
    ok(club.set_role(bo, "owner"))
    assert ok(club.leave(ann))["you"]["role"] is None
    assert club.roles(bo) == {bo.id: "owner"}


@pytest.mark.postgres
def test_of_two_owners_who_go_together_one_stays(transactional_db):
    first, second, member = crowd(3)
    for goes in (
        lambda club, player, other: club.leave(player),
        lambda club, player, other: club.remove(other, by=player),
        lambda club, player, other: club.set_role(other, "member", by=player),
    ):
        club = Club(first, [second, member])
        ok(club.set_role(second, "owner"))
        at_once(partial(goes, club, first, second), partial(goes, club, second, first))
        assert list(club.roles(member).values()).count("owner") == 1


@pytest.mark.sqlite
def test_a_closed_account_hands_over_to_an_organiser_and_leaves_nothing(ann, bo, cy):
    club, alone, other = Club(ann, [bo, cy]), Club(ann, description="About Ann"), Club(bo)
    ok(club.set_role(cy, "organiser"))
    event = Event(ann, [ann, bo], club=club.id)
    other.invite(ann)
    ok(ann.post(f"{other.path}/report", {"reason": "Rude"}), 204)
    exported = ok(ann.get("/me/export"))["clubs"]
    assert [len(exported[rows]) for rows in ("memberships", "admissions", "reports")] == [2, 1, 1]
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert club.roles(bo) == {cy.id: "owner", bo.id: "member"}
    assert event.view(cy).items() >= {"status": "open", "entrants": 1}.items()
    closed = models.Club.objects.get(id=alone.id)
    assert closed.closed_at and "ann" not in f"{closed.description} {closed.search_text}".split()
    assert not (models.Admission.objects.exists() or models.ClubReport.objects.exists())


@pytest.mark.sqlite
def test_a_suspended_owner_is_joined_by_another(ann, bo, cy):
    club = Club(ann, [bo, cy])
    members.replace_stopped_owners()
    assert club.roles()[bo.id] == "member"
    Account.objects.filter(id__in=[ann.id, bo.id]).update(is_active=False)
    members.replace_stopped_owners()
    assert club.roles(cy) == {ann.id: "owner", bo.id: "member", cy.id: "owner"}


@pytest.mark.parametrize("last_goes", [True, False])
def test_closing_cancels_what_has_not_started(ann, last_goes):
    club = Club(ann, visibility="public")
    game, event = Game(ann, club=club.id), Event(ann, club=club.id)
    assert (club.leave(ann) if last_goes else ann.delete(club.path)).status_code < 300
    refused(ann.get(club.path), 404, "not_found")
    assert ann.everything("/clubs") == ann.everything("/me/games?status=waiting") == []
    account = Account.objects.get(id=ann.id)
    assert account.tournaments_organised.get(id=event.id).status == "cancelled"
    assert not account.seats.filter(game=game.id, game__status="waiting").exists()


def test_a_guest_who_is_a_member_is_not_pruned(ann, clock):
    member, idle = (Player().signed_in(ok(Player().post("/guests"), 201)) for _ in range(2))
    Club(ann, [member]).invite(idle)
    clock.skip(days=100)
    assert pruning.prune()["guests"] == 1
    assert Account.objects.filter(id=member.id).exists()
