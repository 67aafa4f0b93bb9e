"""`/metrics`, on real processes."""

from datetime import timedelta

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import Game, Player, http_client, ok, refused
from tests.support.streams import listening
from tests.support.waiting import wait_until

TOKEN = "a-token-for-the-scraper"
MOVES = "/api/v1/games/<id:game_id>/moves"


def scrape(server):
    """Gives a function that adds up the samples with a name and labels; None if there are none."""
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with http_client(timeout=30) as client:
        page = client.get(f"{server.url}/metrics", headers=headers)
    samples = [s for family in text_string_to_metric_families(page.text) for s in family.samples]
    assert page.status_code == 200

    def total(name, **labels):
        named = [s for s in samples if s.name == f"liarsdice_{name}"]
        values = [s.value for s in named if labels.items() <= s.labels.items()]
        return sum(values) if values else None

    return total


def test_one_process_counts_its_moves_streams_and_refusals(embedded):
    embedded.env["LIARSDICE_METRICS_TOKEN"] = TOKEN
    server = embedded.start()
    ann, bo = Player.registered("ann", server.url), Player.registered("bo", server.url)
    game = Game(ann, bo)
    ok(game.bid(1, 2))
    refused(game.call(game.waiter), 409, "not_your_turn")
    ok(game.call())
    large = ann.post(f"{game.path}/moves", raw=b" " * 70_000)
    named = ann.post("/nowhere", raw=b" " * 70_000, headers={"X-Request-ID": "from-the-proxy"})
    assert (large.status_code, named.headers["X-Request-ID"]) == (413, "from-the-proxy")
    assert large.headers["X-Request-ID"] in server.log
    with listening(ann, "/me/stream"):
        total = scrape(server)
    assert total("open_connections", kind="stream") == 1
    assert total("moves_total", by="player") == total("moves_total") == 2
    by_status = [total("requests_total", route=MOVES, status=s) for s in ("200", "409", "413")]
    assert by_status == [2, 1, 1]
    assert total("request_seconds_bucket", route=MOVES, le="+Inf") == 4
    assert total("requests_total", route="other") == 1
    wait_until(lambda: scrape(server)("open_connections") == 0)


@pytest.mark.postgres
def test_any_server_gives_the_totals_of_all_servers_and_workers(full, tmp_path):
    full.env["LIARSDICE_METRICS_TOKEN"] = TOKEN
    full.override("games.selectors.health.LATE", timedelta(seconds=3))
    full.override("games.services.outages.FIRST_WORKER_SECONDS", 3600)
    # After a timeout, a scrape would have no totals and a stopping worker would keep its own.
    full.override("liarsdice_server.db.redis_link.TIMEOUT_SECONDS", 10)
    first = full.serve()
    full.env["LIARSDICE_DATA_DIR"] = str(tmp_path / "second machine")
    second = full.serve()
    ann, bo = Player.registered("ann", first.url), Player.registered("bo", second.url)
    stalled = Game(ann, bo, clock={"turn_seconds": 2, "max_missed": 2})
    game = Game(ann, bo)
    ok(game.bid(1, 2))
    ok(game.bid(2, 2))
    with listening(ann, "/me/stream"), listening(bo, "/me/stream"):
        for server in (first, second):
            wait_until(lambda server=server: scrape(server)("open_connections") == 2)
        wait_until(lambda: scrape(first)("overdue_turns") == 1, timeout=60)
        assert scrape(first)("sweep_age_seconds") == float("inf")

    del full.env["LIARSDICE_METRICS_TOKEN"]
    worker = full.worker()
    full.beat()
    wait_until(lambda: stalled.view()["status"] != "active", timeout=60)
    worker.stop()
    for server in (first, second):
        total = scrape(server)
        assert total("requests_total", route=MOVES) == total("moves_total", by="player") == 2
        assert total("moves_total", by="stand_in") == 2
        assert total("timeout_lateness_seconds_count") == len(stalled.events("turn_missed")) == 3
        assert total("timeout_lateness_seconds_sum") > 3
        assert (total("overdue_turns"), total("redis_up")) == (0, 1)

    full.redis.stop()
    ok(game.call())
    total = scrape(first)
    assert (total("redis_up"), total("moves_total"), total("outbox_depth")) == (0, None, 0)
    full.redis.start()
    wait_until(lambda: scrape(first)("moves_total", by="player") == 1, timeout=30)
