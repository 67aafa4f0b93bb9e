"""Who may read the metrics, and how processes add theirs up in Redis."""

import pytest
import redis
from django.urls import resolve

from liarsdice_server.db import redis_link
from liarsdice_server.http.observing import route_of
from liarsdice_server.metrics import ledger
from liarsdice_server.metrics.ledger import Ledger
from tests.support.clients import ok, refused


@pytest.fixture
def with_redis(settings, redis_server, monkeypatch):
    monkeypatch.setattr(redis_link, "_resting_until", 0.0)
    # A busy machine must not trip the breaker, which would leave a batch unsent.
    monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 10)
    settings.REDIS_URL = redis_server.url


def test_metrics_are_hidden_until_there_is_a_token_and_then_need_it(client, settings, ann):
    def ask(header):
        return client.get("/metrics", headers={"Authorization": header})

    refused(ask("Bearer "), 404, "not_found")
    settings.METRICS_TOKEN = "sesame"
    for wrong in ("", "Bearer ", "Bearer sésame", "Basic sesame", f"Bearer {ann.token}"):
        refused(ask(wrong), 401, "not_authenticated")
    assert b"liarsdice_outbox_depth 0.0" in ask("bearer  sesame").content


def test_a_bots_move_is_counted_as_a_bots(ann, clock, django_capture_on_commit_callbacks):
    before = ledger.ledger.totals().get(("liarsdice_moves", "bot"), 0)
    path = f"/games/{ok(ann.post('/games', {'max_seats': 2}), 201)['id']}"
    if ok(ann.post(f"{path}/bots", {"level": "easy"}))["turn"]["seat"] == 0:
        ok(ann.post(f"{path}/moves", {"type": "bid", "quantity": 1, "face": 2}))
    with django_capture_on_commit_callbacks(execute=True):
        moves = clock.skip(seconds=1)
    assert ledger.ledger.totals()["liarsdice_moves", "bot"] - before == moves > 0


def test_a_batch_whose_answer_is_lost_counts_once(with_redis, monkeypatch):
    monkeypatch.setattr(redis_link, "REST_SECONDS", 0)
    sender, run = Ledger(), redis.Redis.evalsha

    def lose_answer(*arguments):
        run(*arguments)
        raise redis.TimeoutError

    sender.add(("moves",), 2)
    with monkeypatch.context() as patch:
        patch.setattr(redis.Redis, "evalsha", lose_answer)
        sender.flush()
    assert Ledger().totals() == {("moves",): 2}
    sender.add(("moves",))
    sender.flush()
    assert sender.totals() == {("moves",): 3}


def test_a_silent_processs_gauges_lapse_and_its_sums_stay(with_redis, monkeypatch):
    live, dead = Ledger(), Ledger()
    live.move_gauge(("streams",), 1)
    dead.move_gauge(("streams",), 2)
    dead.add(("moves",))
    dead.flush()
    assert live.totals() == {("streams",): 3, ("moves",): 1}
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "GAUGES_LAST_SECONDS", -1)
        dead.flush()
    assert live.totals() == {("streams",): 1, ("moves",): 1}


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("/api/v1/games/7/moves", "/api/v1/games/<id:game_id>/moves"),
        ("/oauth/token/", "/oauth/token"),
        ("/.well-known/oauth-authorization-server", "/.well-known/oauth-authorization-server"),
        ("/admin/games/", "/admin/<app_label>/"),
    ],
)
def test_a_route_is_named_like_a_path(path, route):
    assert route_of(resolve(path)) == route
