"""The sweep among 100,000 active games: with nothing due, and with 10,000 turns due at once."""

import asyncio
import time

from benchmarks.copies import copy_game, copy_id
from benchmarks.rig import full_set_up, inside, report, sql
from benchmarks.tables import bot_replies, deal, guests, lay_tables, play, timeout_lateness
from benchmarks.throughput import API_PROCESSES, CLIENTS, GAMES, TUNING
from benchmarks.wire import Link, percentile
from tests.support.processes import Deployment
from tests.support.services import Postgres

ACTIVE = 100_000
DUE = 10_000
WORKERS = 2


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres, **TUNING) as deployment:
        port = deployment.serve(workers=API_PROCESSES).port
        link = Link(port)
        copy_game(deployment, (await deal(link, await guests(link, 2))).view["id"], 1, ACTIVE)
        link.close()
        idle = float(inside(deployment, "sweep"))
        report(f"Sweep with nothing due among {ACTIVE:,} games", f"{idle:.1f} ms", idle < 10)
        for _ in range(WORKERS):
            deployment.worker()
        deployment.beat()
        await asyncio.sleep(8)
        over_http = (await play(port, await lay_tables(port, GAMES), CLIENTS)).rate
        await _all_at_once(deployment, port, over_http)
        await _promptness(port)


async def _all_at_once(deployment: Deployment, port: int, over_http: float) -> None:
    link = Link(port)
    watched = await deal(link, await guests(link, 2))
    sql(
        deployment,
        "UPDATE games_game SET deadline = now(), wake_at = now()"
        f" WHERE id IN (SELECT {copy_id('game', 'n')} FROM generate_series(1, {DUE}) n)",
    )
    began, answers = time.perf_counter(), []
    pending = "SELECT 1 FROM games_game WHERE wake_at < now() + interval '1 minute' LIMIT 1"
    while len(answers) % 10 or sql(deployment, pending):
        if time.perf_counter() - began > 300:
            raise TimeoutError("The turns were not resolved in five minutes.")
        sent_at = time.perf_counter()
        await link.call("GET", watched.path, watched.tokens[0])
        answers.append((time.perf_counter() - sent_at) * 1000)
        await asyncio.sleep(0.02)
    rate = DUE / (time.perf_counter() - began)
    link.close()
    missed = "SELECT count(*), count(DISTINCT game_id) FROM games_event WHERE type = 'turn_missed'"
    once = sql(deployment, missed) == [(DUE, DUE)]
    report(f"{DUE:,} turns due together, each resolved once", "yes" if once else "no", once)
    figure = f"{rate:.0f}/s against {over_http:.0f} moves/s over HTTP"
    report(f"  resolved by {WORKERS} workers", figure, rate >= over_http)
    report("  the API meanwhile", f"{len(answers)} answers, p99 {percentile(answers, 0.99):.0f} ms")


async def _promptness(port: int) -> None:
    """By the log's own times: how late a timeout comes, and how soon a bot replies."""
    late = await timeout_lateness(port)
    report("A timeout after its deadline, worst of 40", f"{max(late):.2f} s", max(late) < 2)

    replies = await bot_replies(port)
    report("A bot's reply, worst of 40", f"{max(replies):.2f} s", max(replies) < 0.3)
