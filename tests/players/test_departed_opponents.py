"""Opponents who have changed their name, or closed their account."""

from uuid import uuid4

from tests.support.clients import PASSWORD, Game, ok, refused


def test_a_block_by_id_outlasts_a_change_of_name(ann, bo):
    ok(bo.patch("/me", {"username": "robert"}))
    assert ok(ann.post("/me/blocks", {"player_id": bo.id}), 201)["username"] == "robert"
    assert [each["id"] for each in ann.everything("/me/blocks")] == [bo.id]


def test_a_block_names_exactly_one_other_player(ann, bo):
    both = {"player_id": bo.id, "username": "bo"}
    for body in ({}, both, {"player_id": ann.id}, {"player_id": "bo"}, {"player_id": 7}):
        refused(ann.post("/me/blocks", body), 400, "invalid_request")
    ok(bo.delete("/me", {"password": PASSWORD}), 204)
    for nobody in (bo.id, str(uuid4())):
        refused(ann.post("/me/blocks", {"player_id": nobody}), 404, "not_found")


def test_no_rematch_is_offered_to_a_closed_account(ann, bo):
    game = Game(ann, bo)
    ok(bo.delete("/me", {"password": PASSWORD}), 204)
    assert "closed" in refused(ann.post(f"{game.path}/rematch"), 403, "forbidden")["detail"]
