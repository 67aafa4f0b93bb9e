"""What only code inside Django can see: the statements of a move, and the cost of an idle sweep."""

import json
import os
import statistics
import sys
import time
from typing import Any

import django
from psycopg import ClientCursor


def statements_of_a_bid(game_id: str, token: str) -> list[str]:
    """Return the statements of a real keyed bid, with their values. The bid is rolled back."""
    from django.db import connection, transaction
    from django.test import Client

    from liarsdice_server.db.connections import in_bulk

    statements = []

    def note(execute: Any, sql: str, params: Any, *rest: Any) -> Any:
        if "SAVEPOINT" not in sql:
            statements.append(ClientCursor(connection.connection).mogrify(sql, params))
        return execute(sql, params, *rest)

    with in_bulk(), transaction.atomic(), connection.execute_wrapper(note):
        answer = Client().post(
            f"/api/v1/games/{game_id}/moves",
            {"type": "bid", "quantity": 1, "face": 4, "turn": 1},
            "application/json",
            headers={
                "Host": "localhost",
                "Authorization": f"Bearer {token}",
                "Idempotency-Key": "k",
            },
        )
        transaction.set_rollback(True)
    if answer.status_code != 200:
        raise RuntimeError(answer.content)
    return statements


def idle_sweep_ms() -> float:
    """Return a sweep's mean time. They run at their real pace, to include a heartbeat's write."""
    from games.services import deadlines

    times = []
    for _ in range(20):
        began = time.perf_counter()
        if deadlines.sweep():
            raise RuntimeError("Something was due, so this was no idle sweep.")
        times.append((time.perf_counter() - began) * 1000)
        time.sleep(0.5)
    return statistics.mean(times[1:])


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "liarsdice_server.settings"}
    os.environ |= {"LIARSDICE_LOG_LEVEL": "warning"}
    django.setup()
    probes: dict[str, Any] = {"bid": statements_of_a_bid, "sweep": idle_sweep_ms}
    print(json.dumps(probes[sys.argv[1]](*sys.argv[2:])))
