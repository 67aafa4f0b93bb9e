"""Webhooks, from real processes to a local receiver."""

import pytest

from tests.support.clients import Game, Player, ok
from tests.support.receivers import HOLD, Receiver
from tests.support.waiting import wait_until


def start(deployment):
    deployment.env["LIARSDICE_WEBHOOKS_ALLOW_PRIVATE"] = "on"
    server = deployment.start()
    return [Player.registered(url=server.url) for _ in range(2)]


def test_a_receiver_that_fails_twice_gets_the_same_message_a_third_time(deployment):
    ann, bo = start(deployment)
    with Receiver(500, 503) as flaky:
        flaky.subscribe(ann, "game_started")
        game = Game(ann, bo)
        wait_until(lambda: flaky.deliveries("status") == ["delivered"], timeout=60)
    assert flaky.ids == flaky.deliveries("id") * 3
    assert [message["data"]["game_id"] for message in flaky.messages] == [game.id] * 3
    assert len({headers["webhook-timestamp"] for headers, _ in flaky.requests}) == 3


def test_a_slow_receiver_delays_no_move_no_timeout_and_no_other_player(deployment):
    ann, bo = start(deployment)
    with Receiver(*[HOLD] * 20) as slow, Receiver() as quick:
        slow.subscribe(ann, "game_started")
        quick.subscribe(bo, "game_started")
        for _ in range(12):
            ok(Game(ann, bo).bid(1, 2))
        timed = Game(ann, bo, clock={"turn_seconds": 2})
        wait_until(lambda: len(quick.requests) == 13 and timed.events("turn_missed"), timeout=60)
        # Had they queued behind ann's, each of hers would have been tried by now.
        assert 1 <= len(slow.requests) < 6
        slow.release.set()
        wait_until(lambda: slow.deliveries("status") == ["delivered"] * 13, timeout=60)


@pytest.mark.postgres
def test_a_worker_killed_in_mid_delivery_loses_nothing(full):
    ann, bo = start(full)
    worker = next(process for process in full.processes if "worker" in process.command)
    with Receiver(HOLD) as receiver:
        receiver.subscribe(ann, "game_started")
        Game(ann, bo)
        wait_until(lambda: receiver.requests, timeout=60)
        worker.kill()
        worker.start()
        wait_until(lambda: receiver.deliveries("status") == ["delivered"], timeout=60)
    assert receiver.ids == receiver.deliveries("id") * 2
    assert receiver.messages[0] == receiver.messages[1]
