"""Profiles, history, a player's own data, and closing an account."""

import json

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.verify.export import verify
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.matches import all_move, queue, quick_match

pytestmark = pytest.mark.sqlite


def stats(player):
    return ok(player.get(f"/players/{player.id}"))["stats"]


def test_statistics_count_own_moves_in_ended_rounds(game, clock):
    bidder, caller = game.mover, game.waiter
    ok(game.bid(10, 6))
    assert stats(bidder)["bids_called"] == 0
    bluff = ok(game.call())["last_round"]["count"] < 10
    ok(game.bid(9, 6))
    clock.skip(hours=25)
    assert stats(caller)["calls"] == 1
    assert stats(caller)["call_accuracy"] == bluff
    assert (stats(bidder)["bids_called"], stats(bidder)["calls"]) == (2, 0)
    assert stats(bidder)["bluff_rate"] == 1
    ok(game.resign(bidder))
    assert [(stats(p)["games"], stats(p)["wins"]) for p in (bidder, caller)] == [(1, 0), (1, 1)]


def test_a_player_is_looked_up_and_their_private_games_are_not_listed(game, ann, bo, anyone):
    public = Game(ann, bo, visibility="public")
    assert [found["id"] for found in anyone.everything("/players?username=ANN")] == [ann.id]
    assert anyone.everything("/players?username=an") == []
    for viewer in (anyone, bo):
        assert [g["id"] for g in viewer.everything(f"/players/{ann.id}/games")] == [public.id]


def test_my_export_holds_my_games_and_talk_but_no_secret(game, ann, bo):
    ended = Game(ann, bo)
    ended.finish()
    ok(ann.post(f"{game.path}/messages", {"text": "mine"}), 201)
    ok(bo.post(f"{game.path}/messages", {"text": "theirs"}), 201)
    data = ok(ann.get("/me/export?limit=1"))
    assert [message["text"] for message in data["messages"]] == ["mine"]
    assert data["games"] == [ok(ann.get(f"{ended.path}/export"))]
    (live,) = ok(ann.get(data["next"]))["games"]
    assert (live["fairness"]["seed"], live["rounds"][0]["hands"]) == (None, None)
    assert ann.token not in json.dumps(data)


def test_closing_an_account_needs_its_password(ann):
    refused(ann.delete("/me"), 400, "invalid_request")
    refused(ann.delete("/me", {"password": "wrong password"}), 403, "forbidden")
    ok(ann.get("/me"))


def test_closing_an_account_erases_the_person_and_keeps_the_games(bo, cy, anyone):
    leaver = Player.registered("zelda", email="zelda@example.com")
    match, waiting = all_move(quick_match(leaver, bo)), Game(leaver, cy, max_seats=3)
    ok(leaver.post(f"{match.path}/messages", {"text": "zelda was here"}), 201)
    queue(leaver)
    ok(leaver.delete("/me", {"password": PASSWORD}), 204)

    refused(leaver.get("/me"), 401, "not_authenticated")
    stored = [list(model.objects.values_list()) for model in apps.get_models()]
    assert "zelda" not in repr(stored)
    export = ok(bo.get(f"{match.path}/export"))
    verify(export)
    erased = {"id": leaver.id, "username": "deleted", "kind": "deleted", "automated": False}
    assert erased in [seat["player"] for seat in export["seats"]]
    assert [row["player"]["id"] for row in anyone.everything("/leaderboard")] == [bo.id]
    assert [seat["player"]["id"] for seat in waiting.view(cy)["seats"]] == [cy.id]
    assert queue(cy)["status"] == "waiting"
    again = anyone.post("/players", {"username": "Zelda", "password": PASSWORD})
    refused(again, 409, "username_taken")


LISTS = [
    "/games?status=waiting",
    "/leaderboard",
    "/matchmaking",
    "/me/blocks",
    "/me/export",
    "/me/invitations",
    "/players/{ann.id}",
    "/players/{ann.id}/games",
    "/players/{ann.id}/ratings",
    "{game.path}/messages",
]


@pytest.fixture
def grow(game, ann):
    def grow():
        other = Player.registered()
        ok(all_move(quick_match(ann, other)).resign(other))
        table = Game(other, visibility="public")
        ok(other.post(f"{table.path}/invitations", {"username": "ann"}), 201)
        ok(ann.post("/me/blocks", {"username": Player.registered().username}), 201)
        ok(ann.post(f"{game.path}/messages", {"text": "hello"}), 201)

    return grow


def test_each_list_takes_a_fixed_number_of_queries(game, ann, grow):
    def measure(path):
        with CaptureQueriesContext(connection) as queries:
            size = len(ann.get(path.format(ann=ann, game=game)).content)
        return len(queries), size

    grow()
    small = [measure(path) for path in LISTS]
    grow()
    grow()
    for path, (queries, size) in zip(LISTS, small, strict=True):
        more_queries, larger = measure(path)
        assert more_queries == queries and larger > size, path


def test_ended_games_follow_the_live_ones_from_the_last_to_end(ann, bo):
    first, second, live = (Game(ann, bo, visibility="public") for _ in range(3))
    waiting = Game(ann, visibility="public")
    for game in (second, first):
        ok(game.resign(bo))

    def listed(path):
        return [game["id"] for game in ann.everything(f"{path}limit=1")]

    assert listed("/me/games?") == [live.id, waiting.id, first.id, second.id]
    assert listed(f"/players/{ann.id}/games?") == [waiting.id, live.id, first.id, second.id]
    for path in ("/me/games", f"/players/{ann.id}/games"):
        assert listed(f"{path}?status=finished&") == [first.id, second.id]
        assert listed(f"{path}?status=waiting&") == [waiting.id]
