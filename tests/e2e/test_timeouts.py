"""Deadlines and crashes, on real processes in both set-ups."""

from datetime import datetime

import redis

from tests.support.clients import Game, Player, ok
from tests.support.waiting import wait_until


def deal(server, **setup):
    return Game(*(Player.registered(url=server.url) for _ in range(2)), **setup)


def test_a_stalled_turn_is_resolved(deployment):
    server = deployment.serve()
    game = deal(server, clock={"turn_seconds": 2})
    dealt = datetime.fromisoformat(game.events("round_started")[0]["at"])
    if deployment.redis_url:
        deployment.beat()
        # Ticks pile up in Redis and nothing moves, so it is the worker that resolves the turn.
        with redis.Redis.from_url(deployment.redis_url) as broker:
            wait_until(lambda: broker.llen("games") > 5, timeout=60)
        assert game.events("turn_missed") == []
        deployment.worker()
    missed = wait_until(lambda: game.events("turn_missed"), timeout=60)[0]
    assert (datetime.fromisoformat(missed["at"]) - dealt).total_seconds() >= 2
    stand_in = game.events("bid_placed")[0]["data"]
    assert (stand_in["seat"], stand_in["auto"]) == (missed["data"]["seat"], True)


def test_a_game_survives_a_killed_server_with_the_same_dice(deployment):
    server = deployment.serve()
    game = deal(server)
    bidder = game.mover
    ok(game.bid(2, 3, bidder, key="k"))
    before = [game.view(player) for player in game.players]
    server.kill()
    server.restart()
    ok(game.bid(2, 3, bidder, key="k"))
    assert [game.view(player) for player in game.players] == before
    shown = ok(game.call())["last_round"]["hands"]
    assert [hand["dice"] for hand in shown] == [view["you"]["dice"] for view in before]
    assert game.finish()["status"] == "finished"
