"""The lobby, invitations, blocks and rematches."""

import pytest

from games.verify.export import verify
from notices.models import Delivery, Webhook
from players.models import Player
from tests.support.clients import Game, ok, refused
from tests.support.matches import existing


def invite(game, username, **options):
    return game.players[0].post(f"{game.path}/invitations", {"username": username}, **options)


def invited_to(player):
    return [invitation["game_id"] for invitation in player.everything("/me/invitations")]


def test_the_lobby_is_filtered_and_shows_house_rules(ann, anyone):
    perudo = Game(ann, visibility="public", rules="perudo", max_seats=4)
    quick = Game(ann, visibility="public", clock={"turn_seconds": 60})
    Game(ann, rules="perudo")
    for query, game in [
        ("preset=Perudo", perudo),
        ("max_seats=4", perudo),
        ("min_turn_seconds=3600", perudo),
        ("turn_seconds=60", quick),
        ("max_turn_seconds=60&preset=classic", quick),
    ]:
        (listed,) = anyone.everything(f"/games?status=waiting&{query}")
        assert listed["id"] == game.id
        assert bool(listed["house_rules"]) == (game is perudo)


def test_an_invited_player_sees_the_table_and_joins_with_no_code(ann, bo):
    game = Game(ann)
    refused(bo.get(game.path), 404, "not_found")
    assert ok(invite(game, " BO "), 201)["player"]["id"] == bo.id
    assert invited_to(bo) == [game.id]
    assert game.view(bo)["invite_code"] is None
    assert ok(bo.post(f"{game.path}/join"))["status"] == "active"
    assert invited_to(bo) == []


def test_an_invitation_is_announced_once_on_each_channel(ann, bo):
    Player.objects.filter(id=bo.id).update(email="bo@example.com", email_confirmed=True)
    Webhook.objects.create(player_id=bo.id, url="https://example.com", events="invitation")
    game = Game(ann)
    for key in ("same", "same", None):
        ok(invite(game, "bo", key=key), 201)
    owed = Delivery.objects.filter(kind="invitation").values_list("channel", flat=True)
    assert sorted(owed) == ["email", "webhook"]
    assert b"event: invitation\n" in bo.get("/me/stream").content


def test_declining_or_being_removed_closes_the_table_again(ann, bo, cy):
    game = Game(ann, max_seats=3)
    ok(invite(game, "bo"), 201)
    ok(invite(game, "cy"), 201)
    ok(bo.delete(f"/me/invitations/{game.id}"), 204)
    ok(cy.post(f"{game.path}/join"))
    ok(ann.delete(f"{game.path}/seats/1"))
    for player in (bo, cy):
        refused(player.post(f"{game.path}/join"), 404, "not_found")


def test_an_invitation_needs_an_open_table_and_someone_else(game, ann, cy):
    refused(invite(game, "cy"), 409, "game_not_open")
    refused(invite(Game(ann), "nobody"), 404, "not_found")
    refused(invite(Game(ann), "ann"), 400, "invalid_request")


def test_a_block_stops_invitations_both_ways_until_it_is_lifted(ann, bo):
    earlier = Game(bo)
    ok(invite(earlier, "ann"), 201)
    ok(ann.post("/me/blocks", {"username": "bo"}), 201)
    assert invited_to(ann) == []
    refused(invite(Game(ann), "bo"), 403, "forbidden")
    refused(invite(Game(bo), "ann"), 403, "forbidden")
    assert [blocked["id"] for blocked in ann.everything("/me/blocks")] == [bo.id]
    ok(ann.delete(f"/me/blocks/{bo.id}"), 204)
    ok(invite(Game(bo), "ann"), 201)


def test_a_rematch_has_the_same_terms_and_may_be_accepted_days_later(ann, bo, clock):
    game = Game(ann, bo, max_seats=3, rules="perudo", clock={"turn_seconds": 7200})
    ok(ann.post(f"{game.path}/bots", {"level": "hard"}))
    refused(bo.post(f"{game.path}/rematch"), 409, "game_not_over")
    ok(game.resign(ann))
    old = ok(game.resign(bo))
    offer = ok(bo.post(f"{game.path}/rematch", {"entropy": "ab"}))
    assert (offer["rules"], offer["clock"]) == (old["rules"], old["clock"])
    assert [seat["bot_level"] for seat in offer["seats"]] == [None, "hard"]
    assert invited_to(ann) == [offer["id"]] == [game.view()["rematch_id"]]
    assert b"event: rematch\n" in ann.get("/me/stream").content
    assert game.view()["version"] == old["version"]
    clock.skip(days=3)
    accepted = ok(ann.post(f"{game.path}/rematch"))
    assert (accepted["id"], accepted["status"]) == (offer["id"], "active")
    assert ok(bo.post(f"{game.path}/rematch"))["id"] == offer["id"]
    again = existing(offer["id"], ann, bo)
    ok(again.resign(ann))
    ok(again.resign(bo))
    verify(ok(ann.get(f"{again.path}/export")))


def test_a_rematch_that_lapsed_can_be_offered_afresh(game, ann, bo, clock):
    ok(game.resign(ann))
    first = ok(ann.post(f"{game.path}/rematch"))
    clock.skip(days=8)
    assert ok(bo.post(f"{game.path}/rematch"))["id"] != first["id"]


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_a_player_out_of_a_rematch(game, ann, bo, blocker):
    ok(game.resign(ann))
    ok((ann, bo)[blocker].post("/me/blocks", {"username": ("bo", "ann")[blocker]}), 201)
    ok(ann.post(f"{game.path}/rematch"))
    assert invited_to(bo) == []
    refused(bo.post(f"{game.path}/rematch"), 403, "forbidden")
