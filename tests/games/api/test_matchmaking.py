"""Quick match, and the ratings that come of it."""

import pytest
from openskill.models import PlackettLuce

from games.services import matchmaking
from games.verify.export import verify
from players import ratings
from players.models import Player, Rating
from tests.support.clients import PASSWORD, ok, refused
from tests.support.clients import Player as Caller
from tests.support.matches import all_move, queue, quick_match
from tests.support.oauth import App, bearer, browser_of


def status_of(player, ticket):
    return ok(player.get(f"/matchmaking/{ticket['id']}"))["status"]


def profile(player):
    return ok(player.get(f"/players/{player.id}"))


def give_skill(player, mu):
    Rating.objects.create(player_id=player.id, mu=mu, sigma=2, points=1000)


def test_tickets_for_the_same_game_are_matched_and_it_verifies(ann, bo):
    first = queue(ann, rules="common", turn_seconds=600)
    assert (first["status"], first["game"]) == ("waiting", None)
    game = quick_match(bo, ann, rules="perudo")
    second = queue(bo, rules="common", turn_seconds=600)
    assert second["game"] == ok(ann.get(f"/matchmaking/{first['id']}"))["game"] != game.id
    view = ok(ann.get(f"/games/{second['game']}"))
    assert (view["rules"]["preset"], view["clock"]["turn_seconds"]) == ("common", 600)
    assert b"event: match\n" in ann.get("/me/stream").content
    game.finish()
    verify(ok(ann.get(f"{game.path}/export")))


@pytest.mark.parametrize("other", [{"max_seats": 3}, {"rules": "perudo"}, {"turn_seconds": 60}])
def test_tickets_for_different_games_are_not(ann, bo, other):
    queue(ann)
    assert queue(bo, **other)["status"] == "waiting"


def test_nobody_meets_themselves_or_someone_blocked(ann, bo, cy):
    ok(bo.post("/me/blocks", {"username": "ann"}), 201)
    assert [queue(player)["status"] for player in (ann, ann, bo)] == ["waiting"] * 3
    assert queue(cy)["status"] == "matched"


def test_close_ratings_are_preferred_and_the_window_widens(ann, bo, cy, clock):
    for player, mu in [(ann, 10), (bo, 45), (cy, 30)]:
        give_skill(player, mu)
    tickets = [(player, queue(player)) for player in (ann, bo, cy)]
    assert {status_of(*each) for each in tickets} == {"waiting"}
    clock.skip(minutes=10)
    matchmaking.match_all()
    assert [status_of(*each) for each in tickets] == ["matched", "waiting", "matched"]


def test_a_ticket_for_a_short_clock_expires_in_minutes(ann, bo, clock):
    quick, slow = queue(ann, turn_seconds=60), queue(ann)
    clock.skip(minutes=6)
    assert queue(bo, turn_seconds=60)["status"] == "waiting"
    matchmaking.match_all()
    assert status_of(ann, quick) == "expired"
    assert [ticket["id"] for ticket in ann.everything("/matchmaking")] == [slow["id"]]


def test_a_ticket_is_cancelled_by_its_owner_until_it_is_matched(ann, bo):
    ticket = queue(ann)
    refused(bo.delete(f"/matchmaking/{ticket['id']}"), 404, "not_found")
    ok(ann.delete(f"/matchmaking/{ticket['id']}"), 204)
    waiting = queue(bo)
    assert waiting["status"] == "waiting"
    queue(ann)
    refused(bo.delete(f"/matchmaking/{waiting['id']}"), 409, "game_not_open")


def another_sign_in(player):
    made = ok(player.post("/tokens", {"username": player.username, "password": PASSWORD}), 201)
    return made["id"], Caller(token=made["token"])


@pytest.mark.parametrize("ending", ["revoked", "new password", "signed out on a page"])
def test_a_ticket_ends_with_the_sign_in_that_made_it(ann, bo, ending):
    token_id, laptop = another_sign_in(ann)
    if ending == "signed out on a page":
        browser = browser_of(ann)
        laptop = Caller(token=browser.cookies["liarsdice_token"].value)
    left, kept = queue(laptop), queue(ann, max_seats=3)
    if ending == "revoked":
        ok(ann.delete(f"/tokens/{token_id}"), 204)
    elif ending == "new password":
        ok(ann.post("/me/password", {"password": PASSWORD * 2, "current_password": PASSWORD}))
    else:
        browser.post("/account/sign-out")
    assert queue(bo)["status"] == "waiting"
    matchmaking.match_all()
    assert [status_of(ann, ticket) for ticket in (left, kept)] == ["cancelled", "waiting"]


def test_an_apps_ticket_outlasts_a_refresh_but_not_a_revocation(ann, bo):
    app = App(bo)
    tokens = app.tokens_for(ann)
    ticket = queue(bearer(tokens))
    tokens = ok(app.refresh(tokens))
    matchmaking.match_all()
    assert status_of(ann, ticket) == "waiting"
    app.post("revoke", token=tokens["access_token"])
    matchmaking.match_all()
    assert status_of(ann, ticket) == "cancelled"


def test_a_retry_makes_one_ticket_and_the_quota_holds(ann, limited):
    limited.QUOTAS["waiting_tickets"] = 1
    first, again = (ok(ann.post("/matchmaking", key="k"), 201) for _ in range(2))
    assert first == again
    refused(ann.post("/matchmaking", {"max_seats": 3}, key="k"), 422, "idempotency_key_reused")
    refused(ann.post("/matchmaking"), 409, "quota_reached")


def test_a_played_match_is_rated_once_by_plackett_luce(ann, bo, anyone):
    game = all_move(quick_match(ann, bo))
    assert ok(game.resign(bo))["rated"]
    ok(bo.post(f"{game.path}/messages", {"text": "well played"}), 201)
    ok(bo.post(f"{game.path}/rematch"))
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating()], [model.rating()]])
    board = anyone.everything("/leaderboard?limit=1")
    assert [(row["player"]["id"], row["rating"]) for row in board] == [
        (ann.id, round(1000 + 40 * winner.ordinal())),
        (bo.id, round(1000 + 40 * loser.ordinal())),
    ]
    assert all(row["provisional"] and row["rated_games"] == 1 for row in board)
    assert profile(ann)["rating_history"] == anyone.everything(f"/players/{ann.id}/ratings") != []


def test_shared_places_are_a_tie(game, ann, bo, cy, clock):
    places = {Player.objects.get(id=p.id): place for p, place in [(ann, 1), (bo, 2), (cy, 2)]}
    ratings.rate(game_id=game.id, places=places, at=clock.now())
    assert profile(ann)["rating"] > profile(bo)["rating"] == profile(cy)["rating"]


def test_a_made_table_is_not_rated(game, ann):
    assert not game.finish()["rated"]
    assert ann.everything("/leaderboard") == []


def test_a_match_with_a_guest_is_not_rated(ann, bo):
    Player.objects.filter(id=bo.id).update(kind="guest")
    assert not ok(all_move(quick_match(ann, bo)).resign(bo))["rated"]
    assert ann.everything("/leaderboard") == []
