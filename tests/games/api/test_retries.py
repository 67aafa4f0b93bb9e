"""A request sent again with its Idempotency-Key takes effect once."""

from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection

from games.models import Receipt
from tests.support.clients import Game, Player, ok, refused

# A repeat may collide with its receipt, which would abort a transaction wrapped round the test.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite]


def test_a_repeated_bid_succeeds_and_is_logged_once(game):
    mover = game.mover
    assert ok(game.bid(2, 3, mover, key="k")) == ok(game.bid(2, 3, mover, key="k"))
    assert len(game.events("bid_placed")) == 1


def test_a_repeat_gets_the_current_view_however_far_play_has_gone(game):
    mover = game.mover
    ok(game.bid(2, 3, mover, key="k"))
    game.finish()
    final = game.view(mover)
    assert ok(game.bid(2, 3, mover, key="k")) == final == game.view(mover)


def test_a_repeat_that_would_be_legal_again_is_not_played(game):
    ok(game.bid(1, 2))
    caller = game.mover
    ok(game.call(caller, key="k"))
    ok(game.bid(1, 2))
    if game.mover is not caller:
        ok(game.bid(2, 2))
    before = game.view(caller)
    assert before["you"]["legal"]["call"]
    assert ok(game.call(caller, key="k")) == before == game.view(caller)


def test_a_repeated_creation_gives_201_and_the_same_table(ann, bo):
    first = ann.post("/games", {"visibility": "public"}, key="k")
    ok(bo.post(f"/games/{ok(first, 201)['id']}/join"))
    again = ann.post("/games", {"visibility": "public"}, key="k")
    assert ok(again, 201)["status"] == "active"
    assert again.headers["Location"] == first.headers["Location"]
    assert len(ann.everything("/me/games")) == 1


def test_a_repeated_start_and_resignation_succeed(ann, bo):
    game = Game(ann, bo, max_seats=3)
    for route, body in [("start", None), ("moves", {"type": "resign"})]:
        first = ok(ann.post(f"{game.path}/{route}", body, key=route))
        assert ok(ann.post(f"{game.path}/{route}", body, key=route)) == first == game.view()


def test_leaving_a_private_table_twice_succeeds_though_it_is_now_hidden(ann, bo):
    game = Game(ann, bo, max_seats=3)
    first = ok(bo.post(f"{game.path}/leave", key="k"))
    refused(bo.get(game.path), 404, "not_found")
    assert ok(bo.post(f"{game.path}/leave", key="k")) == first
    assert first["you"] is None and not first.get("invite_code")
    assert len(game.events("player_left")) == 1


@pytest.mark.parametrize("action", ["join", "leave", "invitations"])
@pytest.mark.parametrize("started", [False, True])
def test_a_repeat_shows_nothing_of_a_table_that_is_now_hidden(ann, bo, cy, action, started):
    game = Game(ann, cy, max_seats=4)
    body = {"join": {"invite_code": game.code}, "invitations": {"username": "di"}}.get(action)
    Player.registered("di")
    if action != "join":
        ok(game.join(bo))
    assert bo.post(f"{game.path}/{action}", body, key="k").status_code < 300
    ok(game.join(bo))
    ok(ann.delete(f"{game.path}/seats/2"))
    if started:
        ok(ann.post(f"{game.path}/start"))
    refused(bo.post(f"{game.path}/{action}", body, key="k"), 404, "not_found")


def test_nor_of_the_game_that_began_after_its_maker_left(ann, bo, cy):
    made = ok(ann.post("/games", {"max_seats": 3}, key="make"), 201)
    path, code = f"/games/{made['id']}", {"invite_code": made["invite_code"]}
    ok(bo.post(f"{path}/join", code))
    ok(ann.post(f"{path}/leave", key="leave"))
    ok(cy.post(f"{path}/join", code))
    refused(ann.post("/games", {"max_seats": 3}, key="make"), 404, "not_found")
    refused(ann.post(f"{path}/leave", key="leave"), 404, "not_found")


def test_a_late_copy_of_a_leave_does_not_unseat_a_player_who_came_back(ann, bo):
    game = Game(ann, bo, max_seats=3)
    ok(bo.post(f"{game.path}/leave", key="k"))
    ok(game.join(bo))
    assert ok(bo.post(f"{game.path}/leave", key="k"))["you"]["seat"] == 1
    assert len(game.view()["seats"]) == 2


def test_a_late_copy_of_a_join_does_not_seat_a_player_who_left(ann, bo):
    game = Game(ann, max_seats=3)
    body = {"invite_code": game.code}
    ok(bo.post(f"{game.path}/join", body, key="k"))
    ok(bo.post(f"{game.path}/leave"))
    assert ok(bo.post(f"{game.path}/join", body, key="k"))["you"] is None
    assert len(game.view()["seats"]) == 1


def test_a_repeat_may_be_spelt_differently(game):
    mover = game.mover
    first = ok(game.bid(2, 3, mover, key="k"))
    respelt = {"face": 3.0, "quantity": "2", "type": " BID "}
    assert ok(mover.post(f"{game.path}/moves/", respelt, key='"k"')) == first


def test_a_key_cannot_serve_another_request(game, cy):
    mover = game.mover
    other = Game(mover, cy)
    before = ok(game.bid(2, 3, mover, key="k")), other.view()
    for response in [
        game.bid(3, 3, mover, key="k"),
        game.resign(mover, key="k"),
        other.bid(2, 3, mover, key="k"),
        mover.post("/games", key="k"),
    ]:
        refused(response, 422, "idempotency_key_reused")
    assert (game.view(mover), other.view()) == before
    assert len(mover.everything("/me/games")) == 2


def test_404_403_and_400_come_before_a_reused_key(ann, bo):
    private, public = Game(bo), Game(bo, visibility="public")
    own = ok(ann.post("/games", key="k"), 201)["id"]
    refused(private.call(ann, key="k"), 404, "not_found")
    refused(public.call(ann, key="k"), 403, "not_a_player")
    refused(ann.post(f"/games/{own}/moves", {}, key="k"), 400, "invalid_request")


def test_a_refusal_leaves_its_key_free(game):
    refused(game.bid(0, 3, key="k"), 422, "illegal_move")
    assert len(ok(game.bid(1, 3, key="k"))["round"]["bids"]) == 1


def test_each_player_has_their_own_keys(game):
    ok(game.bid(1, 3, key="k"))
    assert len(ok(game.bid(2, 3, key="k"))["round"]["bids"]) == 2


def test_a_key_has_at_most_255_characters(ann):
    ok(ann.post("/games", key=f'"{"k" * 255}"'), 201)
    problem = refused(ann.post("/games", key="k" * 256), 400, "invalid_request")
    assert "Idempotency-Key" in problem["errors"]


def test_a_key_lasts_a_day(clock):
    player = Player.registered()
    first = ok(player.post("/games", key="k"), 201)
    clock.skip(hours=24)
    assert ok(player.post("/games", key="k"), 201) == first


def test_a_retry_across_an_upgrade_that_changed_the_hashes_takes_effect_once(game):
    mover = game.mover
    requests = {
        "/games": {"rules": {"preset": "common", "dice": 2}},
        f"{game.path}/moves": {"type": "bid", "quantity": 2, "face": 3},
        f"{game.path}/messages": {"text": "Hello"},
        "/matchmaking": {},
        "/tournaments": {"name": "Cup"},
    }
    first = {path: mover.post(path, body, key=path) for path, body in requests.items()}
    Receipt.objects.update(fingerprint=uuid4())
    migration = import_module("games.migrations.0015_receipts_for_any_request")
    migration.forget_fingerprints(apps, SimpleNamespace(connection=connection))
    for path, body in requests.items():
        again = mover.post(path, body, key=path)
        assert ok(again, first[path].status_code)["id"] == first[path].json()["id"]
        for other_key in requests:
            assert mover.post(path, body, key=other_key).status_code < 500
    assert len(game.events("bid_placed")) == 1
    assert Receipt.objects.count() == len(requests)
