"""Many games in one download."""

import json

import pytest

from games.live import export_feed
from liarsdice_server.config.environment import Rate
from liarsdice_server.problems import Problem
from tests.support.clients import Game, ok, refused


@pytest.fixture
def in_small_parts(monkeypatch):
    monkeypatch.setattr(export_feed, "PART_BYTES", 1)
    monkeypatch.setattr(export_feed, "GAMES_AT_ONCE", 2)


def finished(*players, **setup):
    game = Game(*players, rules={"dice": 1}, **setup)
    game.finish()
    return game


def lines(response):
    """Draws the rest, as the gateway would."""
    assert (response.status_code, response["Content-Type"]) == (200, "application/x-ndjson")
    body = response.content
    while hasattr(response, "wait") and not response.wait.download.finished:
        body += response.wait.download.read()
    assert int(response["X-Total-Count"]) == body.count(b"\n")
    return [json.loads(line) for line in body.splitlines()]


def test_each_line_is_a_finished_games_own_export(ann, bo, cy, in_small_parts):
    assert lines(ann.get("/me/exports")) == []
    games = [finished(ann, other, metadata={"n": "1"}) for other in (bo, cy, bo)]
    finished(bo, cy)
    live = Game(ann, bo)
    ok(ann.post(f"{Game(ann).path}/cancel"))
    exports = [ok(ann.get(f"{game.path}/export")) for game in games]
    under_way = ann.get("/me/exports")
    assert lines(ann.get("/me/exports?opponent=bo")) == exports[::2]
    assert lines(ann.get(f"/me/exports?ended_after={exports[0]['ended_at']}")) == exports[1:]
    ok(live.resign(bo))
    assert lines(under_way) == exports


def test_the_same_lines_can_be_had_as_text(ann, bo):
    finished(ann, bo)
    text = ann.get("/me/exports", headers={"Accept": "text/plain"})
    assert text["Content-Type"] == "text/plain; charset=utf-8"
    assert [json.loads(text.content)] == lines(ann.get("/me/exports", headers={"Accept": "*/*"}))


def test_a_download_ends_with_its_token(ann, bo, in_small_parts):
    finished(ann, bo)
    finished(ann, bo)
    under_way = ann.get("/me/exports")
    ok(ann.delete(f"/tokens/{ann.everything('/tokens')[0]['id']}"), 204)
    with pytest.raises(Problem, match="revoked"):
        lines(under_way)


def test_downloads_are_rate_limited(ann, bo, limited):
    limited.RATES["bulk_export"] = Rate(1, 3600)
    lines(ann.get("/me/exports"))
    assert refused(ann.get("/me/exports"), 429, "rate_limited")
    lines(bo.get("/me/exports"))


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_tournaments_games_go_to_those_who_may_watch_them(ann, bo, cy, anyone, visibility):
    made = ok(cy.post("/tournaments", {"name": "Ours", "visibility": visibility}), 201)
    path, code = f"/tournaments/{made['id']}", made["invite_code"]
    for player in (ann, bo):
        ok(player.post(f"{path}/join", {"invite_code": code}))
    ok(cy.post(f"{path}/start"))
    assert lines(cy.get(f"{path}/exports")) == []
    table = f"/games/{ok(bo.get(path))['you']['game_id']}"
    ok(bo.post(f"{table}/moves", {"type": "resign"}))
    finished(ann, bo)
    for reader in (ann, cy, anyone) if visibility == "public" else (ann, cy):
        assert lines(reader.get(f"{path}/exports")) == [ok(reader.get(f"{table}/export"))]
    if visibility == "private":
        refused(anyone.get(f"{path}/exports"), 404, "not_found")
        refused(anyone.get(f"{path}/exports?invite_code={code}"), 403, "forbidden")
