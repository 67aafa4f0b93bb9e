"""Nobody is seated with, or pestered by, someone whom they have shut out."""

import pytest

from notices.models import Delivery, Webhook
from tests.support.clients import Game, ok, refused
from tests.support.mail import confirm, send_due
from tests.support.streams import messages_in


def block(player, other):
    ok(player.post("/me/blocks", {"username": other.username}), 201)


def invite(game, guest, by=None):
    return (by or game.players[0]).post(f"{game.path}/invitations", {"username": guest.username})


def answers(game):
    sent = game.players[0].everything(f"{game.path}/invitations")
    return {each["player"]["username"]: each["status"] for each in sent}


def notices(player, kind="invitation"):
    return Delivery.objects.filter(player=player.id, kind=kind, channel="webhook").count()


def streamed(player, name):
    return [m.data["game_id"] for m in messages_in(player.get("/me/stream")) if m.event == name]


@pytest.fixture
def hooked(bo):
    Webhook.objects.create(player_id=bo.id, url="https://bo.example", events="invitation removed")


@pytest.fixture
def played(ann, bo, cy):
    game = Game(ann, bo, cy)
    ok(game.resign(ann))
    ok(game.resign(cy))
    return game


@pytest.mark.parametrize("blocker_first", [True, False])
@pytest.mark.parametrize("route", ["join", "rematch"])
def test_two_with_a_block_do_not_both_sit_at_a_rematch(played, ann, bo, cy, route, blocker_first):
    block(ann, cy)
    offer = ok(bo.post(f"{played.path}/rematch"))
    path = f"/games/{offer['id']}/join" if route == "join" else f"{played.path}/rematch"
    first, second = (ann, cy) if blocker_first else (cy, ann)
    assert played.view(second)["rematch_status"] == "open"
    ok(first.post(path))
    assert "block" not in str(refused(second.post(path), 403, "forbidden")).lower()
    assert second.everything("/me/invitations") == []
    assert [played.view(p)["rematch_status"] for p in (first, second)] == ["joined", "closed"]


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_nor_at_any_table_by_lobby_code_or_a_third_players_invitation(ann, bo, cy, visibility):
    game = Game(bo, ann, max_seats=3, visibility=visibility)
    block(cy, ann)
    refused(game.join(cy), 403, "forbidden")
    refused(invite(game, cy), 403, "forbidden")
    offer = ok(cy.get(f"{game.path}?invite_code={game.code}"))["offer"]
    assert not offer["can_join"] and "block" not in offer["refusal"]


def test_a_block_parts_two_who_are_waiting_at_one_table(ann, bo, cy):
    hosted, visited = Game(ann, bo, max_seats=4), Game(cy, ann, bo, max_seats=4)
    started = Game(ann, bo)
    block(ann, bo)
    assert [seat["player"]["id"] for seat in hosted.view()["seats"]] == [ann.id]
    assert [seat["player"]["id"] for seat in visited.view()["seats"]] == [cy.id, bo.id]
    assert started.view()["status"] == "active"


def test_a_removed_player_is_told_and_stays_out_until_the_host_asks(ann, bo, cy, hooked):
    confirm(bo)
    game = Game(ann, cy, bo, max_seats=4, visibility="public")
    ok(ann.delete(f"{game.path}/seats/2"))
    assert refused(game.join(bo), 403, "forbidden")["removed"]
    assert "removed" in game.view(bo)["offer"]["refusal"]
    assert (streamed(bo, "removed"), notices(bo, "removed")) == ([game.id], 1)
    assert [mail.subject for mail in send_due()] == ["Liar's Dice: You were removed from a table"]
    refused(invite(game, bo, by=cy), 403, "forbidden")
    ok(invite(game, bo), 201)
    ok(game.join(bo))


def test_someone_who_left_by_choice_may_come_back(ann, bo):
    game = Game(ann, bo, max_seats=3)
    ok(bo.post(f"{game.path}/leave"))
    ok(game.join(bo))


def test_the_table_sees_who_was_asked_and_what_they_said(ann, bo, cy):
    game = Game(ann, max_seats=4)
    for guest in (bo, cy):
        ok(invite(game, guest), 201)
    assert answers(game) == {"bo": "open", "cy": "open"}
    assert game.view(bo)["offer"]["invited_by"]["id"] == ann.id
    refused(bo.get(f"{game.path}/invitations"), 403, "not_a_player")
    ok(bo.delete(f"/me/invitations/{game.id}"), 204)
    ok(cy.post(f"{game.path}/join"))
    assert answers(game) == {"bo": "declined", "cy": "accepted"}
    assert streamed(ann, "invitations") == [game.id]
    assert not any("invit" in event["type"] for event in game.events())


def test_an_invitation_is_withdrawn_by_the_host_or_its_sender(ann, bo, cy):
    confirm(bo)
    game = Game(ann, cy, max_seats=3)
    ok(invite(game, bo), 201)
    refused(cy.delete(f"{game.path}/invitations/{bo.id}"), 403, "not_host")
    ok(ann.delete(f"{game.path}/invitations/{bo.id}"), 204)
    refused(ann.delete(f"{game.path}/invitations/{bo.id}"), 404, "not_found")
    assert answers(game) == {"bo": "withdrawn"}
    refused(bo.post(f"{game.path}/join"), 404, "not_found")
    assert send_due() == []


def test_a_declined_invitation_cannot_be_repeated_by_anyone(ann, bo, cy, hooked):
    game = Game(ann, cy, max_seats=3)
    ok(invite(game, bo), 201)
    ok(bo.delete(f"/me/invitations/{game.id}"), 204)
    for inviter in (ann, cy):
        refused(invite(game, bo, by=inviter), 403, "forbidden")
    assert notices(bo) == 1


def test_withdrawing_and_asking_again_sends_no_second_notice(ann, bo, hooked):
    game = Game(ann)
    for _ in range(3):
        ok(invite(game, bo), 201)
        ok(ann.delete(f"{game.path}/invitations/{bo.id}"), 204)
    assert notices(bo) == 1


def test_new_tables_bring_three_unwanted_notices_a_day_at_most(ann, bo, cy, hooked, clock):
    for _ in range(5):
        game = Game(ann)
        ok(invite(game, bo), 201)
        ok(ann.post(f"{game.path}/leave"))
    assert notices(bo) == 3
    ok(invite(Game(cy), bo), 201)
    clock.skip(hours=25)
    ok(invite(Game(ann), bo), 201)
    assert notices(bo) == 5


def test_invitations_that_are_taken_up_are_never_held_back(ann, bo, hooked):
    for _ in range(5):
        game = Game(ann)
        ok(invite(game, bo), 201)
        ok(bo.post(f"{game.path}/join"))
    assert notices(bo) == 5


def test_three_refusals_in_a_day_end_that_players_invitations(ann, bo):
    for _ in range(3):
        game = Game(ann)
        ok(invite(game, bo), 201)
        ok(bo.delete(f"/me/invitations/{game.id}"), 204)
    refused(invite(Game(ann), bo), 403, "forbidden")


def test_a_declined_rematch_is_not_offered_again_but_can_still_be_joined(game, ann, bo, hooked):
    ok(game.resign(ann))
    for first in (True, False, False):
        offer = ok(ann.post(f"{game.path}/rematch"))
        if first:
            ok(bo.delete(f"/me/invitations/{offer['id']}"), 204)
        assert bo.everything("/me/invitations") == []
        ok(ann.post(f"/games/{offer['id']}/leave"))
        assert game.view(bo)["rematch_status"] == "lapsed"
    assert notices(bo) == 1
    ok(ann.post(f"{game.path}/rematch"))
    assert ok(bo.post(f"{game.path}/rematch"))["status"] == "active"


def test_a_rematch_that_started_without_someone_is_closed_to_them(played, ann, bo, cy):
    offer = ok(bo.post(f"{played.path}/rematch"))
    ok(ann.post(f"{played.path}/rematch"))
    ok(bo.post(f"/games/{offer['id']}/start"))
    assert played.view(cy)["rematch_status"] == "closed"


def test_a_player_can_list_what_they_reported(game, ann, bo):
    said = ok(ann.post(f"{game.path}/messages", {"text": "Rude words"}), 201)
    ok(bo.post(f"{game.path}/messages/{said['id']}/report"), 204)
    assert [each["message_id"] for each in bo.everything(f"{game.path}/reports")] == [said["id"]]
    assert ann.everything(f"{game.path}/reports") == []
