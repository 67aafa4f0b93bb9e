"""With any one process frozen, or holding rows, other games go on and their deadlines fire."""

from datetime import datetime

import psycopg
import pytest

from tests.support.clients import Game, Player, ok
from tests.support.matches import queue
from tests.support.waiting import wait_until

pytestmark = pytest.mark.postgres


def a_deadline_fires(players):
    host, guest = players
    game = Game(host, clock={"turn_seconds": 2, "max_missed": 1})
    # By the time of another request, the game could be over.
    deadline = datetime.fromisoformat(ok(game.join(guest))["turn"]["deadline"])
    missed, *_ = wait_until(lambda: game.events("turn_missed"), 30)
    return datetime.fromisoformat(missed["at"]) >= deadline


def test_deadlines_fire_whichever_process_is_frozen_and_whatever_rows_are_held(full):
    other, server, worker, beat = full.serve(), full.serve(), full.worker(), full.beat()
    *players, queuer, third = [Player.registered(url=server.url) for _ in range(4)]
    wait_until(lambda: ok(queuer.get(f"{server.url}/readyz"))["last_sweep_seconds"] is not None, 60)
    for process in (worker, beat, other):
        with process.frozen():
            assert a_deadline_fires(players)

    held = Game(queuer, third, clock={"turn_seconds": 2})
    queue(queuer)
    with psycopg.connect(full.database_url) as holder:
        for table in ("games_heartbeat", "games_ticket", "games_game"):
            holder.execute(f"SELECT FROM {table} FOR UPDATE")
        # On a busy machine, a turn can run out before the rows are held.
        missed = held.events("turn_missed")
        assert [queue(player)["status"] for player in players] == ["waiting", "matched"]
        assert a_deadline_fires(players)
        assert held.events("turn_missed") == missed
    wait_until(lambda: len(held.events("turn_missed")) > len(missed), 30)
