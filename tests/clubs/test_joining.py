"""Making a club, finding one, and who gets in."""

import pytest

from clubs.models import ClubReport
from notices import kinds
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import ok, refused
from tests.support.clubs import Club


def told(kind):
    """Whom each notice of this kind is for, its title, and whether it is still true."""
    notice = kinds.all_kinds()[kind]
    return [
        (str(row.player_id), str(notice.words(row).title), not notice.stale(row))
        for row in Delivery.objects.filter(kind=kind).order_by("id")
    ]


@pytest.fixture
def by_mail(ann, bo, cy):
    Account.objects.update(email="a@example.org", email_confirmed=True)


def test_a_name_is_all_that_it_takes_and_a_repeat_makes_no_second_club(ann):
    made, again = (ok(ann.post("/clubs", {"name": " Café  club"}, key="k"), 201) for _ in range(2))
    expected = {"name": "Café club", "visibility": "private", "approval": False, "members": 1}
    assert made == again and made.items() >= expected.items()
    assert made["you"]["role"] == "owner" and made["invite_code"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "x" * 81),
        ("description", "a\x1b[2J"),
        ("description", "x" * 2001),
        ("visibility", "secret"),
        ("rules", "chess"),
    ],
)
def test_a_bad_setting_is_refused_by_its_field(ann, field, value):
    answer = ann.post("/clubs", {"name": "Club", field: value})
    assert list(refused(answer, 400, "invalid_request")["errors"]) == [field]


def test_an_edit_changes_only_what_it_names(ann, bo):
    club = Club(ann, [bo], description="One\r\nTwo", rules={"dice": 3}, clock={"turn_seconds": 30})
    before = ok(ann.get(club.path))
    after = ok(ann.patch(club.path, {"name": "Friday", "clock": {"max_missed": 1}}))
    assert after == before | {"name": "Friday", "clock": before["clock"] | {"max_missed": 1}}
    assert (after["description"], after["rules"]["dice"]) == ("One\nTwo", 3)
    refused(bo.patch(club.path, {"name": "Mine"}), 403, "forbidden")


def test_a_private_club_answers_a_stranger_as_a_missing_one_does(ann, bo, cy):
    club = Club(ann, [bo])
    missing = refused(cy.get("/clubs/nothing"), 404, "not_found")["detail"]
    lists = ("members", "invitations", "requests", "bars", "games", "tournaments", "winners")
    answers = [
        *(cy.get(f"{club.path}/{each}") for each in ("", *lists)),
        *(cy.post(f"{club.path}/{each}") for each in ("join", "leave", "report", "invite-code")),
        *(cy.delete(f"{club.path}/{each}/{bo.id}") for each in lists[:4]),
        *(cy.put(f"{club.path}/{each}/{bo.id}") for each in ("members", "bars")),
        cy.patch(club.path, {"name": ""}),
        cy.delete(club.path),
    ]
    assert {refused(answer, 404, "not_found")["detail"] for answer in answers} == {missing}
    assert cy.everything("/clubs") == cy.everything("/me/clubs") == []


def test_only_organisers_see_the_code_and_a_replaced_one_is_no_use(ann, bo, cy):
    club = Club(ann, [bo, bo])
    assert ok(bo.get(club.path))["invite_code"] is None
    assert ok(cy.get(f"{club.path}?invite_code={club.code.upper()}"))["members"] == 2
    new, again = (ok(ann.post(f"{club.path}/invite-code", key="k")) for _ in range(2))
    refused(club.join(cy), 404, "not_found")
    club.code = new["invite_code"]
    assert again == new and ok(club.join(cy))["you"]["role"] == "member"


@pytest.mark.sqlite
def test_a_public_club_is_found_by_its_words_and_needs_no_code(ann, bo, anyone):
    club = Club(ann, name="Peña del DUDO", description="周四 100%", visibility="public")
    Club(ann, name="Other", visibility="public")
    for typed in ("dudo PENA", "周四", "%25"):
        assert [row["id"] for row in anyone.everything(f"/clubs?search={typed}")] == [club.id]
    ok(bo.post(f"{club.path}/join"))
    rows = anyone.everything(f"{club.path}/members?limit=1")
    assert [row["player"]["id"] for row in rows] == [ann.id, bo.id]


def test_a_request_waits_for_an_organiser_and_a_no_lasts_a_week(ann, bo, cy, by_mail, clock):
    club = Club(ann, [bo, bo, cy], approval=True)
    assert ok(bo.get(club.path))["you"] == {"role": None, "invited": False, "requested": True}
    refused(bo.get(f"{club.path}/members"), 403, "forbidden")
    refused(club.set_role(bo, "member", by=bo), 403, "forbidden")
    assert club.listed("requests") == {bo.id: "requested", cy.id: "requested"}
    assert ok(club.set_role(bo, "member"))["requests"] == 1
    assert told("club_request") == [
        (ann.id, "bo asks to join Thursday dice", False),
        (ann.id, "cy asks to join Thursday dice", True),
    ]
    assert told("club_admitted") == [(bo.id, "You are now a member of Thursday dice", True)]
    ok(ann.delete(f"{club.path}/requests/{cy.id}"))
    assert refused(club.join(cy), 403, "forbidden")["reason"] == "club_request_refused"
    clock.skip(days=8)
    assert ok(club.join(cy))["you"]["requested"]
    ok(club.leave(cy))
    assert club.listed("requests") == {}


def test_an_invitation_needs_no_code_or_approval_and_cannot_pester(ann, bo, cy, by_mail):
    club = Club(ann, approval=True)
    sent = ok(ann.post(f"{club.path}/invitations", {"usernames": "@Bo, cy\nann; nobody"}))
    assert sent == {
        "invited": ["bo", "cy"],
        "already": ["ann"],
        "unknown": ["nobody"],
        "refused": [],
    }
    assert bo.everything("/me/clubs")[0]["you"]["invited"]
    ok(ann.delete(f"{club.path}/invitations/{bo.id}"))
    refused(bo.post(f"{club.path}/join"), 404, "not_found")
    for _ in range(2):
        ok(cy.post(f"{club.path}/leave", key="k"))
    assert club.invite(bo, cy)["refused"] == ["cy"]
    assert club.listed("invitations") == {bo.id: "invited", cy.id: "declined"}
    assert {(id, true) for id, _, true in told("club_invitation")} == {
        (bo.id, True),
        (cy.id, False),
    }
    assert len(told("club_invitation")) == 2
    assert ok(bo.post(f"{club.path}/join"))["you"]["role"] == "member"


def test_a_removed_organisers_invitations_go_with_them(ann, bo, cy):
    club = Club(ann, [bo])
    ok(club.set_role(bo, "organiser"))
    club.invite(cy, by=bo)
    ok(club.remove(bo))
    refused(cy.post(f"{club.path}/join"), 404, "not_found")


def test_the_removed_may_return_and_the_barred_may_not(ann, bo, by_mail):
    club = Club(ann, [bo])
    ok(club.remove(bo))
    assert told("club_removed") == [(bo.id, "You are no longer a member of Thursday dice", True)]
    ok(bo.post(f"{club.path}/join", {"invite_code": club.code}, key="k"))
    assert ok(ann.put(f"{club.path}/bars/{bo.id}"))["members"] == 1
    refused(bo.post(f"{club.path}/join", {"invite_code": club.code}, key="k"), 404, "not_found")
    club.leave(bo)
    assert refused(club.join(bo), 403, "forbidden")["reason"] == "barred_from_club"
    assert club.invite(bo)["refused"] == ["bo"] and club.listed("bars") == {bo.id: "barred"}
    ok(ann.delete(f"{club.path}/bars/{bo.id}"))
    ok(club.join(bo))


def test_a_block_with_an_owner_keeps_a_player_out(ann, bo):
    club = Club(ann, visibility="public")
    ok(ann.post("/me/blocks", {"username": "bo"}), 201)
    assert refused(club.join(bo), 403, "forbidden")["detail"] == ok(bo.get(club.path))["refusal"]
    assert club.invite(bo)["refused"] == ["bo"]


def test_a_report_keeps_the_words_that_were_seen(ann, bo):
    club = Club(ann, name="Rude", description="Ruder")
    report = {"reason": "Abusive", "invite_code": club.code}
    ok(bo.post(f"{club.path}/report", report), 204)
    ok(ann.patch(club.path, {"name": "Polite", "description": ""}))
    ok(bo.post(f"{club.path}/report", report), 204)
    assert list(ClubReport.objects.values_list("name", "description")) == [("Rude", "Ruder")]


def test_quotas_bound_clubs_and_members(ann, bo, cy, limited):
    limited.QUOTAS |= {"clubs": 1, "club_members": 2, "club_memberships": 1}
    club, other = Club(ann, [bo]), Club(cy)
    refusals = [club.join(cy), other.join(bo)]
    limited.QUOTAS |= {"club_memberships": 5}
    refusals.append(ann.post("/clubs", {"name": "Second"}))
    quotas = [refused(each, 409, "quota_reached")["values"]["quota"] for each in refusals]
    assert quotas == ["club_members", "club_memberships", "clubs"]
