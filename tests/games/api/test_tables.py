"""Tables before play, and the lists that they appear in."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.clients import Game, Player, ok, refused


def names(view):
    return [(seat["seat"], seat["player"]["username"]) for seat in view["seats"]]


def listed(player, path):
    return [summary["id"] for summary in player.everything(path)]


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        ok(request())
    return len(captured)


def test_a_table_is_private_classic_and_for_two_by_default(ann):
    response = ann.post("/games")
    view = ok(response, 201)
    assert (view["status"], view["visibility"], view["max_seats"]) == ("waiting", "private", 2)
    assert (view["host"], names(view), view["rules"]["preset"]) == (0, [(0, "ann")], "classic")
    assert view["clock"] == {
        "turn_seconds": 86400,
        "max_missed": 3,
        "bank_seconds": 0,
        "game_seconds": None,
        "quiet_hours": True,
    }
    assert view["round"] is view["turn"] is view["fairness"]["seed"] is None
    assert response.headers["Location"] == f"/api/v1/games/{view['id']}"


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"max_seats": 1}, "max_seats"),
        ({"max_seats": 11}, "max_seats"),
        ({"visibility": "secret"}, "visibility"),
        ({"rules": "poker"}, "rules"),
        ({"clock": {"turn_seconds": 1}}, "turn_seconds"),
        ({"clock": {"turn_seconds": 14 * 86400 + 1}}, "turn_seconds"),
        ({"clock": {"max_missed": 0}}, "max_missed"),
        ({"clock": {"max_missed": 6}}, "max_missed"),
    ],
)
def test_a_setting_out_of_range_is_named_and_makes_no_table(ann, setup, field):
    assert field in str(refused(ann.post("/games", setup), 400, "invalid_request")["errors"])
    assert listed(ann, "/me/games") == []


def test_the_last_seat_starts_the_game_and_joining_twice_changes_nothing(ann, bo, cy):
    game = Game(ann, max_seats=3)
    waiting = ok(game.join(bo))
    assert waiting["status"] == "waiting"
    assert ok(game.join(bo, entropy="ff")) == waiting
    started = ok(game.join(cy))
    assert (started["status"], len(started["you"]["dice"])) == ("active", 5)
    assert ok(game.join(cy)) == started


def test_a_started_game_takes_no_change_of_seats(ann, bo, cy):
    game = Game(ann, bo, max_seats=4)
    started = ok(ann.post(f"{game.path}/start"))
    assert (started["status"], started["round"]["dice_in_play"]) == ("active", 10)
    for response in [
        game.join(cy),
        ann.post(f"{game.path}/start"),
        bo.post(f"{game.path}/leave"),
        bo.put(f"{game.path}/entropy", {"entropy": "ff"}),
        ann.delete(f"{game.path}/seats/1"),
    ]:
        refused(response, 409, "game_not_open")
    assert game.view() == started


def test_entropy_is_hex_and_is_set_on_joining_or_later(ann, bo):
    game = Game(ann, max_seats=3)
    ok(game.join(bo, entropy=" 9F2C "))
    view = ok(ann.put(f"{game.path}/entropy", {"entropy": "ab"}))
    assert view["fairness"]["entropy"] == ["ab", "9f2c"]
    for bad in ["xyz", "a" * 65]:
        refused(ann.put(f"{game.path}/entropy", {"entropy": bad}), 400, "invalid_request")
    assert ok(ann.put(f"{game.path}/entropy", {"entropy": "ab"})) == view


def test_only_the_host_starts_and_not_alone(ann, bo, cy):
    game = Game(ann, max_seats=3, visibility="public")
    refused(ann.post(f"{game.path}/start"), 409, "not_enough_players")
    ok(game.join(bo))
    refused(bo.post(f"{game.path}/start"), 403, "not_host")
    refused(cy.post(f"{game.path}/start"), 403, "not_a_player")
    refused(game.bid(1, 2, ann), 409, "game_not_active")


def test_when_the_host_leaves_seats_move_down_and_the_next_person_hosts(ann, bo, cy):
    game = Game(ann, bo, max_seats=4)
    ok(game.join(cy, entropy="cc"))
    ok(ann.post(f"{game.path}/leave"))
    view = ok(bo.post(f"{game.path}/start"))
    assert (names(view), view["host"]) == ([(0, "bo"), (1, "cy")], 0)
    assert view["fairness"]["entropy"] == ["", "cc"]


def test_a_table_that_everyone_leaves_is_cancelled(ann, bo):
    game = Game(ann, visibility="public")
    assert ok(ann.post(f"{game.path}/leave"))["status"] == "cancelled"
    assert (game.view(bo)["status"], game.view(bo)["seats"]) == ("cancelled", [])
    assert listed(bo, "/games?status=cancelled") == [game.id]
    refused(game.join(bo), 409, "game_not_open")


def test_only_the_host_clears_a_seat(ann, bo, cy):
    game = Game(ann, bo, cy, max_seats=4)
    refused(bo.delete(f"{game.path}/seats/2"), 403, "not_host")
    refused(ann.delete(f"{game.path}/seats/3"), 404, "not_found")
    assert names(ok(ann.delete(f"{game.path}/seats/1"))) == [(0, "ann"), (1, "cy")]
    refused(bo.get(game.path), 404, "not_found")


def test_a_private_game_looks_like_no_game_to_an_outsider(ann, bo):
    game = Game(ann)
    for method, route, body in [
        *(("GET", r, None) for r in ["", "?invite_code=x", "/rounds", "/events", "/export"]),
        *(("POST", r, None) for r in ["/join", "/start", "/leave", "/moves"]),
        ("POST", "/join", {"invite_code": "é"}),
        ("POST", "/moves", {"type": "call"}),
        ("PUT", "/entropy", {"entropy": "ab"}),
        ("DELETE", "/seats/0", None),
    ]:
        hidden = refused(bo.request(method, game.path + route, body), 404, "not_found")
        assert hidden == bo.request(method, f"/games/{uuid4()}{route}", body).json()


def test_the_code_opens_a_private_game_to_a_spectator(game, anyone):
    view = ok(anyone.get(f"{game.path}?invite_code={game.code.upper()}"))
    assert view["you"] is None and not view.get("invite_code")
    assert view["round"] == game.view()["round"]


def test_public_games_are_listed_newest_first_and_by_status(ann, bo, anyone):
    active, waiting = Game(ann, bo, visibility="public"), Game(ann, visibility="public")
    Game(ann)
    assert listed(anyone, "/games?limit=1") == [waiting.id, active.id]
    assert listed(anyone, "/games?status=active") == [active.id]
    assert listed(anyone, "/games?status=waiting") == [waiting.id]


def test_my_games_put_my_turns_first_by_deadline_at_any_page_size(ann, bo):
    def dealt(mover, hours):
        game = Game(ann, bo, clock={"turn_seconds": hours * 3600})
        if game.mover is not mover:
            ok(game.bid(1, 2))
        return game.id

    theirs_late, mine_soon = dealt(bo, 4), dealt(ann, 2)
    mine_late, theirs_soon = dealt(ann, 3), dealt(bo, 1)
    older, newer, over = Game(ann).id, Game(ann).id, Game(ann, bo)
    ok(over.resign(ann))
    Game(bo)
    order = [mine_soon, mine_late, theirs_soon, theirs_late, newer, older, over.id]
    for limit in (1, 3, 50):
        assert listed(ann, f"/me/games?limit={limit}") == order
    assert [game["your_turn"] for game in ann.everything("/me/games")] == [True] * 2 + [False] * 5
    assert listed(ann, "/me/games?turn=mine&limit=1") == order[:2]
    assert listed(ann, "/me/games?status=finished") == [over.id]


@pytest.mark.parametrize("path", ["/games", "/me/games"])
def test_a_longer_list_takes_no_more_queries(ann, bo, cy, path):
    Game(ann, bo, visibility="public")
    few = queries(lambda: ann.get(path))
    for _ in range(5):
        Game(ann, bo, cy, visibility="public")
    assert queries(lambda: ann.get(path)) == few


def test_a_bigger_and_longer_game_takes_no_more_queries(ann, bo):
    def cost(game):
        # A player's first move writes one more row, so everyone has moved before the count.
        for quantity, _ in enumerate(game.players, 1):
            ok(game.bid(quantity, 2))
        mover = game.mover
        reads = [queries(lambda r=r: ann.get(game.path + r)) for r in ("", "/rounds", "/events")]
        return [*reads, queries(lambda: game.bid(1, 3, mover))]

    big = Game(ann, bo, *(Player.registered() for _ in range(4)))
    for _ in range(3):
        ok(big.bid(1, 2))
        ok(big.call())
    assert cost(big) == cost(Game(ann, bo))
