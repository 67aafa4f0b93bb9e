"""An outage on real processes."""

import time

from tests.support.clients import Game, Player
from tests.support.waiting import wait_until


def test_a_turn_that_runs_out_while_the_server_is_dead_gets_its_time_back(deployment):
    deployment.env["LIARSDICE_OUTAGE_SECONDS"] = "5"
    server = deployment.start()
    players = [Player.registered(url=server.url) for _ in range(2)]
    game = Game(*players, clock={"turn_seconds": 8})
    server.kill()
    time.sleep(8)
    server.restart()
    wait_until(lambda: game.events("turn_missed"), 30)
    assert [event["type"] for event in game.events()][4:6] == ["deadline_extended", "turn_missed"]
