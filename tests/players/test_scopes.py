"""A token does what its scopes allow, and cannot reach for more."""

import json

import pytest

from games.models import Game as Row
from tests.liarsdice_server.test_input import everything_stored, operations
from tests.liarsdice_server.test_secrecy import hands_in
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import App, bearer
from tests.support.puzzles import stock_puzzles

HOOK = {"url": "https://bot.example/dice"}


def personal(player, scopes):
    sent = {"username": player.username, "password": PASSWORD, "scopes": scopes}
    return Player(token=ok(Player().post("/tokens", sent), 201)["token"])


def delegated(player, scopes):
    return bearer(App(player).tokens_for(player, scope=scopes))


def test_a_personal_token_has_every_scope_unless_it_asks_for_fewer(ann):
    for asked in (None, ["play"], " READ, account "):
        personal(ann, asked)
    held = [token["scopes"] for token in ann.everything("/tokens")]
    assert held[:3] == [["read", "account"], ["play"], ["read", "play", "account"]]
    for asked in ([], ["admin"], " "):
        answer = ann.post("/tokens", {"username": "ann", "password": PASSWORD, "scopes": asked})
        assert list(refused(answer, 400, "invalid_request")["errors"]) == ["scopes"]


@pytest.mark.parametrize("kind", [personal, delegated])
def test_a_read_token_changes_nothing_and_sees_no_hand_on_any_route(game, kind):
    ok(game.waiter.put(f"{game.path}/standing-order", {"call_at": {"5": 4}}))
    stock_puzzles()
    for player in game.players:
        reader, opened = kind(player, "read"), set()
        view = game.view(reader)
        assert view == game.view(player) | {"you": None, "invite_code": None}
        before = everything_stored()
        for method, path, operation in operations(game):
            if operation.public and method != "GET":
                continue
            answer = reader.request(method, path, operation.example)
            if method != "GET" and path != "/me/stream-tickets":
                refused(answer, 403, "insufficient_scope")
            elif answer.status_code < 300 and path not in ("/rules", "/openapi.json"):
                opened.add(path)
                if path in ("/puzzles/daily", "/puzzles/next"):
                    # A puzzle's hand is nobody's.
                    assert answer.json()["dice"] == [2, 3]
                    continue
                for secret in (game.code, Row.objects.get().seed, "standing_order", '"dice":['):
                    assert secret not in answer.text, path
                if "stream" not in path:
                    assert hands_in([*map(json.loads, answer.content.splitlines())]) == [], path
        assert {game.path, f"{game.path}/stream", "/me/stream", "/me/games"} <= opened
        assert everything_stored() == before


def test_an_account_token_sees_no_hand_and_cannot_move(game):
    keeper = personal(game.mover, "account")
    assert game.view(keeper)["you"] is None
    assert game.code not in keeper.get("/me/export").text
    refused(game.bid(1, 2, keeper), 403, "insufficient_scope")


@pytest.mark.parametrize(
    ("kind", "scopes"), [(personal, "read account"), (delegated, "read play account")]
)
def test_every_way_to_a_stronger_token_needs_the_password(ann, kind, scopes):
    holder = kind(ann, scopes)
    for answer, field in [
        (holder.post("/tokens", {"username": "ann"}), "password"),
        (holder.post("/me/password", {"password": PASSWORD * 2}), "current_password"),
        (holder.patch("/me", {"email": "other@example.com"}), "current_password"),
    ]:
        assert list(refused(answer, 400, "invalid_request")["errors"]) == [field]
    consent = holder.post(f"http://testserver{App(holder).link()}", {"allow": "1"})
    assert consent["Location"].startswith("/account/sign-in")
    ticket = ok(holder.post("/me/stream-tickets"), 201)["ticket"]
    refused(Player(token=ticket).get("/me"), 401, "not_authenticated")


@pytest.mark.parametrize("kind", [personal, delegated])
def test_a_webhooks_token_manages_webhooks_and_changes_nothing_else(game, ann, kind):
    holder = kind(ann, "webhooks")
    for token in (holder, kind(ann, "account")):
        path = f"/me/webhooks/{ok(token.post('/me/webhooks', HOOK), 201)['id']}"
        ok(token.post(f"{path}/test"), 202)
        assert len(token.everything(f"{path}/deliveries")) == 1
        ok(token.delete(path), 204)
    assert game.view(holder)["you"] is None
    for method, path, operation in operations(game):
        if not operation.public and operation.scope not in ("read", "webhooks"):
            refused(holder.request(method, path), 403, "insufficient_scope")


def test_an_app_with_the_webhooks_scope_reaches_only_those_that_it_added(ann):
    own, app = ok(ann.post("/me/webhooks", HOOK), 201), delegated(ann, "webhooks")
    added = ok(app.post("/me/webhooks", HOOK), 201)
    assert [hook["id"] for hook in app.everything("/me/webhooks")] == [added["id"]]
    refused(app.delete(f"/me/webhooks/{own['id']}"), 404, "not_found")
    assert len(ann.everything("/me/webhooks")) == 2
