"""A table's metadata."""

import pytest

from games import models
from tests.support.clients import PASSWORD, Game, ok, refused

NOTE = {"room": "<lounge> 🎲", "thread": ""}


def test_only_its_maker_and_those_seated_are_given_it(ann, bo, cy, anyone):
    game = Game(ann, bo, max_seats=3, visibility="public", metadata=NOTE)
    ok(ann.post(f"{game.path}/invitations", {"username": "cy"}), 201)
    ok(ann.post(f"{game.path}/leave"))
    for reader, given in ((ann, NOTE), (bo, NOTE), (cy, None), (anyone, None)):
        assert game.view(reader)["metadata"] == given
        for path in ("/games", f"/players/{bo.id}/games"):
            assert [listed["metadata"] for listed in reader.everything(path)] == [given]
    assert cy.everything("/me/invitations")[0]["game"]["metadata"] is None
    ok(game.join(cy))
    ok(bo.post(f"{game.path}/start"))
    ok(game.resign(cy))
    assert ok(cy.get(f"{game.path}/export"))["metadata"] == NOTE
    assert b"lounge" not in anyone.get(f"{game.path}/export").content


def test_it_is_exported_and_erased_with_its_makers_account(ann, bo):
    game = Game(ann, bo, metadata=NOTE)
    assert [row["metadata"] for row in ok(ann.get("/me/export"))["table_metadata"]] == [NOTE]
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert game.view(bo)["metadata"] is None
    assert models.Game.objects.get().metadata_author is None


def test_a_retry_may_list_it_in_another_order_but_not_change_it(ann):
    first = ok(ann.post("/games", {"metadata": NOTE}, key="k"), 201)
    again = ann.post("/games", {"metadata": dict(reversed(NOTE.items()))}, key="k")
    assert ok(again, 201)["id"] == first["id"]
    refused(ann.post("/games", {"metadata": {"room": "b"}}, key="k"), 422, "idempotency_key_reused")


def test_the_most_that_is_allowed_comes_back_whole(ann):
    most = {f"{number:040}": "é" * 200 for number in range(20)}
    assert Game(ann, metadata=most).view()["metadata"] == most


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ({str(number): "" for number in range(21)}, "20 keys"),
        ({"k" * 41: ""}, "40 characters"),
        ({"": "x"}, "1 to 40"),
        ({"room": "x" * 201}, "metadata.room: Use at most 200"),
        ({"room": {"id": "1"}}, "metadata.room: Must be text"),
        (["room"], "Must be an object"),
    ],
)
def test_more_is_refused_with_the_limit(ann, metadata, cause):
    answer = ann.post("/games", {"metadata": metadata})
    assert cause in refused(answer, 400, "invalid_request")["detail"]
