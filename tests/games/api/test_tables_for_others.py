"""Held seats, and tables that someone manages without sitting."""

import pytest

from games.verify.export import verify
from players.models import Player as Account
from tests.support.clients import PASSWORD, Game, ok, refused
from tests.support.tournaments import crowd


@pytest.fixture
def boss(db):
    return crowd(1)[0]


def managed(boss, *names, **setup):
    return Game(boss, sit=False, reserve=list(names), **setup)


def invited_to(player):
    return [invitation["game_id"] for invitation in player.everything("/me/invitations")]


def block(player, other):
    assert player.post("/me/blocks", {"username": other.username}).status_code < 300


def test_the_named_are_asked_and_play_while_the_manager_watches(boss, ann, bo, cy):
    view = ok(boss.post("/games", {"sit": False, "reserve": "@Ann\r\n\r\nbo; cy,ANN,"}), 201)
    assert (view["host"], view["you"], view["seats"]) == (None, None, [])
    assert (view["max_seats"], view["held_seats"], view["manager"]["id"]) == (3, 3, boss.id)
    path = f"/games/{view['id']}"
    for player in (ann, bo, cy):
        assert invited_to(player) == [view["id"]]
        assert ok(player.get(path))["offer"]["seat_held"]
        ok(player.post(f"{path}/join"))
    watched = ok(boss.get(path))
    assert (watched["status"], watched["you"], watched["host"]) == ("active", None, None)
    assert watched["invite_code"] == view["invite_code"] is not None
    assert [game["id"] for game in boss.everything("/me/games?role=manager")] == [view["id"]]
    assert boss.everything("/me/games") == ann.everything("/me/games?role=manager") == []
    assert view["id"].encode() in boss.get("/me/stream").content


@pytest.mark.parametrize("ending", ["played", "cancelled in play", "cancelled empty"])
def test_the_export_verifies(boss, ann, bo, ending):
    game = managed(boss, "ann", "bo")
    if ending != "cancelled empty":
        ok(game.join(ann, entropy="ab"))
        ok(game.join(bo))
    if ending == "played":
        game.finish()
    else:
        for _ in range(2):
            assert ok(boss.post(f"{game.path}/cancel", key="once"))["status"] == "cancelled"
        refused(boss.post(f"{game.path}/cancel"), 409, "game_not_active")
    assert (verify(ok(boss.get(f"{game.path}/export"))).winner is None) == (ending != "played")
    assert invited_to(ann) == []


@pytest.mark.parametrize("sit", [True, False])
def test_a_held_seat_is_freed_only_by_declining_or_withdrawing(boss, ann, bo, cy, sit):
    game = Game(boss, sit=sit, reserve=["ann", "bo"], max_seats=2 + sit, visibility="public")
    assert refused(game.join(cy), 403, "forbidden")["held"]
    refused(boss.post(f"{game.path}/bots"), 403, "forbidden")
    assert not game.view(cy)["offer"]["can_join"]
    ok(ann.delete(f"/me/invitations/{game.id}"), 204)
    assert [row["seat_held"] for row in boss.everything(f"{game.path}/invitations")].count(
        True
    ) == 1
    ok(game.join(cy))
    refused(game.join(ann), 403, "forbidden")
    ok(boss.delete(f"{game.path}/invitations/{bo.id}"), 204)
    assert ok(boss.post(f"{game.path}/bots"))["status"] == "active"


def test_a_list_that_is_wrong_makes_no_table(boss, ann, bo):
    def make(**body):
        return boss.post("/games", body)

    assert refused(make(reserve="ann, Zed\nyan"), 400, "invalid_request")["unknown"] == [
        "Zed",
        "yan",
    ]
    assert (
        "3 seats" in refused(make(reserve="ann,bo", max_seats=2), 400, "invalid_request")["detail"]
    )
    refused(make(reserve=[boss.username, "ann"], sit=False), 400, "invalid_request")
    block(bo, boss)
    assert refused(make(reserve="ann,bo"), 403, "forbidden")["refused"] == ["bo"]
    assert boss.everything("/me/games") == invited_to(ann) == []
    assert ok(make(reserve=[boss.username, "ann"]), 201)["max_seats"] == 2


def test_a_block_between_guests_parts_them_and_the_manager_cannot_tell(boss, ann, bo):
    block(ann, bo)
    game = managed(boss, "ann", "bo")
    ok(game.join(bo))
    refused(game.join(ann), 403, "forbidden")
    rows = {row["player"]["id"]: row for row in boss.everything(f"{game.path}/invitations")}
    assert (rows[ann.id]["status"], rows[ann.id]["seat_held"]) == ("open", True)


def test_a_block_with_the_manager_parts_a_player_from_the_table(boss, ann, bo, cy):
    game = managed(boss, "ann", "bo", "cy", max_seats=4)
    ok(game.join(ann))
    ok(game.join(bo))
    block(ann, boss)
    block(boss, bo)
    block(boss, cy)
    assert (game.view()["status"], game.view()["seats"], invited_to(cy)) == ("waiting", [], [])
    for player in (ann, bo, cy):
        refused(game.join(player), 403, "forbidden")


def test_the_manager_alone_does_what_a_host_does(boss, ann, bo):
    game = managed(boss, max_seats=4)
    ok(boss.post(f"{game.path}/invitations", {"username": "ann"}), 201)
    ok(game.join(ann))
    ok(game.join(bo))
    for action in ("start", "cancel", "bots"):
        refused(ann.post(f"{game.path}/{action}"), 403, "not_host")
    ok(boss.delete(f"{game.path}/seats/0"))
    assert refused(game.join(ann), 403, "forbidden")["removed"]
    ok(bo.post(f"{game.path}/leave"))
    assert (game.view()["status"], game.view()["host"]) == ("waiting", None)
    ok(boss.post(f"{game.path}/invitations", {"username": "ann"}), 201)
    ok(game.join(ann))
    ok(boss.post(f"{game.path}/bots"))
    assert ok(boss.post(f"{game.path}/start"))["status"] == "active"
    refused(boss.get(f"{game.path}/messages"), 403, "not_a_player")


def test_bots_alone_do_not_start(boss):
    game = managed(boss, max_seats=3)
    for _ in range(2):
        ok(boss.post(f"{game.path}/bots"))
    for action in ("bots", "start"):
        refused(boss.post(f"{game.path}/{action}"), 409, "not_enough_players")


def test_nobody_cancels_a_game_in_play_that_is_rated_or_their_own(boss, ann, bo):
    rated, own, hosted = managed(boss, rated=True), managed(boss), Game(boss, ann)
    for game, player in ((rated, ann), (rated, bo), (own, boss), (own, ann)):
        ok(game.join(player))
    for game in (rated, own, hosted):
        refused(boss.post(f"{game.path}/cancel"), 403, "forbidden")
    assert ok(boss.post(f"{Game(boss).path}/cancel"))["status"] == "cancelled"


def test_a_key_covers_who_is_named_and_whether_the_maker_sits(boss, ann, bo):
    first = ok(boss.post("/games", {"sit": False, "reserve": ["ann", "bo"]}, key="k"), 201)
    again = ok(boss.post("/games", {"sit": False, "reserve": "BO, ann"}, key="k"), 201)
    assert invited_to(ann) == [first["id"]] == [again["id"]]
    for body in ({"sit": False, "reserve": ["ann"]}, {"sit": False}, {}):
        assert boss.post("/games", body, key="k").json()["code"] == "idempotency_key_reused"


def test_tables_for_others_are_bounded_and_cannot_pester(boss, ann, limited):
    for _ in range(3):
        ok(ann.delete(f"/me/invitations/{managed(boss, 'ann').id}"), 204)
    refused(boss.post("/games", {"reserve": "ann"}), 403, "forbidden")
    limited.QUOTAS["open_tables"] = 3
    assert boss.post("/games", {"sit": False}).json()["code"] == "quota_reached"


def test_no_table_waits_on_a_closed_account(boss, ann, bo, cy):
    waiting, playing = managed(ann, "bo"), managed(ann)
    asked, hosted = managed(boss, "ann", "bo"), Game(ann, bo, reserve=["cy"], max_seats=3)
    for game, player in ((waiting, bo), (playing, bo), (playing, cy)):
        ok(game.join(player))
    exported = ok(ann.get("/me/export"))["tables_managed"]
    assert [row["id"] for row in exported] == [waiting.id, playing.id]
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert not Account.objects.filter(username="ann").exists()
    assert waiting.view(bo)["status"] == "cancelled"
    view = playing.view(bo)
    assert (view["status"], view["manager"]["username"]) == ("active", "deleted")
    assert (asked.view()["held_seats"], hosted.view(bo)["held_seats"]) == (1, 0)


def test_the_lobby_lists_a_table_only_while_it_has_a_seat_that_is_not_held(boss, ann, bo, cy):
    def lobby():
        return {game["id"] for game in boss.everything("/games?status=waiting")}

    hosted = Game(ann, reserve=["bo"], max_seats=2, visibility="public")
    roomy = Game(ann, reserve=["bo"], max_seats=3, visibility="public")
    ok(boss.post("/games", {"sit": False, "reserve": "ann,bo", "visibility": "public"}), 201)
    assert lobby() == {roomy.id}
    ok(roomy.join(cy))
    ok(bo.delete(f"/me/invitations/{hosted.id}"), 204)
    assert lobby() == {hosted.id}


def test_an_empty_table_lapses(boss, clock):
    game = managed(boss)
    clock.skip(days=60)
    assert game.events("game_cancelled")[0]["data"]["reason"] == "unfilled"
