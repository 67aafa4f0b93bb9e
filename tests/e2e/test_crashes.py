"""Games, deadlines and bots carry on after real processes are killed or missing."""

import time

import pytest
import redis

from tests.support.clients import Game, Player, ok
from tests.support.waiting import wait_until


def hand_the_turn_to_a_bot(url):
    """Return a function that says whether the bot has moved."""
    ann = Player.registered(url=url)
    game = Game(ann)
    view = ok(ann.post(f"{game.path}/bots", {"level": "hard"}))
    if view["turn"]["seat"] == 0:
        view = ok(game.bid(1, 2, ann))
    return lambda: game.view()["turn"]["number"] > view["turn"]["number"]


def without_relief(deployment):
    """Keep the servers from sweeping in place of a worker that has not started."""
    deployment.override("games.services.outages.FIRST_WORKER_SECONDS", 3600)


def test_a_killed_server_comes_back_with_the_same_dice_and_gives_the_time_back(deployment):
    deployment.env["LIARSDICE_OUTAGE_SECONDS"] = "5"
    server = deployment.start()
    players = [Player.registered(url=server.url) for _ in range(2)]
    game = Game(*players)
    bidder = game.mover
    ok(game.bid(2, 3, bidder, key="k"))
    before = [game.view(player) for player in players]
    timed = Game(*players, clock={"turn_seconds": 5})
    server.kill()
    time.sleep(5)
    server.restart()

    ok(game.bid(2, 3, bidder, key="k"))
    for player, was in zip(players, before, strict=True):
        view = game.view(player)
        assert (view["you"], view["round"]) == (was["you"], was["round"])
    shown = ok(game.call())["last_round"]["hands"]
    assert [hand["dice"] for hand in shown] == [view["you"]["dice"] for view in before]

    wait_until(lambda: timed.events("turn_missed"))
    kinds = [event["type"] for event in timed.events()]
    assert kinds[kinds.index("turn_missed") - 1] == "deadline_extended"


@pytest.mark.postgres
def test_a_bot_moves_without_waiting_for_a_sweep(full):
    """With no beat there are no sweeps, so only the server's nudge can wake the bot."""
    without_relief(full)
    full.worker()
    wait_until(hand_the_turn_to_a_bot(full.serve().url))


@pytest.mark.postgres
def test_a_worker_finds_what_is_due_after_redis_has_lost_everything(full):
    without_relief(full)
    url = full.serve().url
    bot_has_moved = hand_the_turn_to_a_bot(url)
    stalled = Game(*(Player.registered(url=url) for _ in range(2)), clock={"turn_seconds": 2})
    full.redis.restart("immediate")
    full.beat()
    # Ticks pile up in Redis and nothing moves, so it is the worker that does the work.
    with redis.Redis.from_url(full.redis_url) as broker:
        wait_until(lambda: broker.llen("games") > 5)
    assert not bot_has_moved() and not stalled.events("turn_missed")
    full.worker()
    wait_until(lambda: bot_has_moved() and stalled.events("turn_missed"))
