"""No process logs a secret, even when it fails on one."""

import json
import re

import pytest

from tests.support.clients import PASSWORD, Game, Player, http_client, ok, refused
from tests.support.streams import listening
from tests.support.waiting import wait_until

# Loading the game then raises a TypeError whose message is made of its secrets.
SPOIL = """
from games.models import Game
game = Game.objects.get()
secrets = f"{game.seed} {game.invite_code} {game.rounds.get().hands}"
Game.objects.update(rules={secrets: 1}, wake_at=game.created_at)
print(game.seed)
"""


@pytest.mark.postgres
def test_play_streams_and_failures_leave_no_secret_in_any_log(full):
    server = full.start()
    # There is no mail server, and the link that would confirm her address must not be printed.
    ann = Player.registered("ann", server.url, email="ann@example.com")
    bo = Player.registered("bo", server.url)
    anyone, game = Player(server.url), Game(ann, bo)
    ticket = ok(ann.post("/me/stream-tickets"), 201)["ticket"]
    with listening(anyone, f"{game.path}/stream?ticket={ticket}") as stream:
        ok(game.bid(1, 2))
        stream.next()
    ok(anyone.get(f"{game.path}?invite_code={game.code}"))
    hands = [game.view(player)["you"]["dice"] for player in (ann, bo)]
    refused(anyone.get(f"/games/{game.code}"), 404, "not_found")
    with http_client(base_url=server.url, timeout=30) as client:
        app = ok(ann.post("/apps", {"name": "App", "redirect_uris": [f"{server.url}/back"]}), 201)
        grant = {"client_id": app["id"], "grant_type": "refresh_token", "refresh_token": bo.token}
        assert client.post("/oauth/token", data=grant).status_code == 400
        assert client.post(f"/account/sign-in?next={ticket}").status_code == 403
        assert client.get(f"/join/{game.code}/nowhere").status_code == 404

    seed = full.run("shell", "-v0", "-c", SPOIL).stdout.strip()
    with http_client(base_url=server.url, timeout=30) as client:
        failure = client.get(f"/api/v1{game.path}/stream?ticket={ticket}")
    refused(failure, 500, "server_error")
    wait_until(lambda: "A game could not be woken" in full.logs, timeout=60)
    for process in full.processes:
        process.stop()

    for secret in (ann.token, bo.token, ticket, game.code, seed, PASSWORD, "token="):
        assert secret not in full.logs
    for hand in hands:
        assert not re.search(r", ?".join(map(str, hand)), full.logs)
    lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    error, request = (x for x in lines if x.get("request_id") == failure.headers["X-Request-ID"])
    assert error["error"].endswith("TypeError")
    assert (request["route"], request["status"]) == ("/api/v1/games/<id:game_id>/stream", 500)
    assert not [line for line in lines if game.id in line["message"]]
