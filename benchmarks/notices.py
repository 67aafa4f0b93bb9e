"""Notices at volume: a claim's cost, receivers that hang, and what push costs the game."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median
from uuid import uuid4

import django

from benchmarks.rig import ROOT, full_set_up, report, sql
from benchmarks.tables import Table, deal, guests, lay_tables, play
from benchmarks.throughput import API_PROCESSES, CLIENTS, TUNING
from benchmarks.wire import Link
from tests.support.crowd import Crowd
from tests.support.processes import Deployment, Process
from tests.support.push_service import Browser
from tests.support.services import Postgres

FEW, MANY = 1000, 1_000_000
HANGING = 1000
# Long enough for all that hang to time out together, and to be tried again.
HANGING_SECONDS = 15
PAIRS, GAMES_EACH = 100, 8
GAMES, RUNS = 160, 7
# What notices.channels.push.WAIT holds each push back by.
PUSH_WAIT = 2
CHANNELS = ("webhook", "push")
KEYS = Browser("", "").to_json()["keys"]


async def measure(postgres: Postgres) -> None:
    crowd = await Crowd().open()
    with full_set_up(postgres, LIARSDICE_WEBHOOKS_ALLOW_PRIVATE="on", **TUNING) as deployment:
        port = deployment.serve(workers=API_PROCESSES).port
        worker = deployment.worker()
        deployment.beat()
        await _moves(deployment, port, crowd)
        for channel in CHANNELS:
            await _deliveries(deployment, port, crowd, worker, channel)
        await _hanging(port, crowd, worker)
        worker.stop()
        await crowd.close()
        _claims(deployment)


async def _subscribe(link: Link, token: str, channel: str, url: str) -> None:
    if channel == "webhook":
        await link.call("POST", "/me/webhooks", token, {"url": url})
    else:
        await link.call("POST", "/me/push-subscriptions", token, {"endpoint": url, "keys": KEYS})


async def _pair(link: Link, channel: str, url: str) -> list[str]:
    tokens = await guests(link, 2)
    for token in tokens:
        await _subscribe(link, token, channel, f"{url}/{uuid4().hex}")
    return tokens


async def _until(condition: Callable[[], object], pause: float = 0.2) -> None:
    async with asyncio.timeout(90):
        while not condition():
            await asyncio.sleep(pause)


async def _emptied(deployment: Deployment) -> None:
    waiting = "SELECT 1 FROM players_delivery WHERE due_at IS NOT NULL LIMIT 1"
    await _until(lambda: not sql(deployment, waiting))


async def _moves(deployment: Deployment, port: int, crowd: Crowd) -> None:
    await play(port, await lay_tables(port, 2 * CLIENTS), CLIENTS)
    without, with_push, tails = [], [], []
    for number in range(RUNS):
        plain, pushed = await lay_tables(port, GAMES), await lay_tables(port, GAMES)
        link = Link(port)
        for token in (token for table in pushed for token in table.tokens):
            await _subscribe(link, token, "push", f"{crowd.url}/player/{uuid4().hex}")
        link.close()
        # They take turns to go first, and each follows the same rest.
        for tables, rates in [(plain, without), (pushed, with_push)][:: (-1) ** number]:
            await asyncio.sleep(PUSH_WAIT)
            rates.append((await play(port, tables, CLIENTS)).rate)
            ended = time.perf_counter()
            await _emptied(deployment)
            tails.append(time.perf_counter() - ended)
    for name, rates in (("no player has", without), ("every player has", with_push)):
        figure = f"{median(rates):.0f} moves/s ({min(rates):.0f} to {max(rates):.0f})"
        report(f"When {name} push", figure)
    ratio = median(with_push) / median(without)
    report("  the one as a share of the other", f"{ratio:.2f}", ratio >= 0.85)
    [(owed,)] = sql(deployment, "SELECT count(*) FROM players_delivery")
    report("  pushes sent, of those written", f"{_heard(crowd):,} of {owed:,}")
    report("  the outbox was empty after the last move by", f"{max(tails):.1f} s")


def _heard(crowd: Crowd) -> int:
    return sum(map(len, crowd.heard.values()))


async def _deliveries(
    deployment: Deployment, port: int, crowd: Crowd, worker: Process, channel: str
) -> None:
    """What real games came to owe while the worker was stopped."""
    worker.stop()
    link = Link(port)
    for _ in range(PAIRS):
        tokens = await _pair(link, channel, crowd.url)
        for _ in range(GAMES_EACH):
            await deal(link, tokens)
    link.close()
    await asyncio.sleep(PUSH_WAIT)
    crowd.heard.clear()
    await asyncio.to_thread(worker.start)
    await _emptied(deployment)
    times = [at for each in crowd.heard.values() for at in each]
    figure = f"{len(times) / (max(times) - min(times)):.0f} a second, over {len(times):,}"
    report(f"Deliveries by {channel}, from one worker to {2 * PAIRS} receivers", figure)


async def _hanging(port: int, crowd: Crowd, worker: Process) -> None:
    worker.stop()
    link = Link(port)
    for number in range(HANGING // 2):
        manner = ("hang", "drip")[number // 2 % 2]
        await deal(link, await _pair(link, CHANNELS[number % 2], f"{crowd.url}/{manner}"))
    healthy = []
    for number in range(4 * HANGING_SECONDS):
        channel, tokens = CHANNELS[number % 2], await guests(link, 2)
        table = await deal(link, tokens)
        waiter = next(token for token in tokens if token != table.mover)
        await _subscribe(link, waiter, channel, f"{crowd.url}/healthy/{number}")
        healthy.append((channel, table, f"/healthy/{number}"))
    link.close()
    await asyncio.to_thread(worker.start)
    await _until(lambda: crowd.hanging >= HANGING)

    async def delay(number: int, channel: str, table: Table, path: str) -> float:
        await asyncio.sleep(number / 4)
        link, began = Link(port), time.perf_counter()
        await table.move(link)
        link.close()
        await _until(lambda: crowd.heard[path])
        return float(crowd.heard[path][0] - began - PUSH_WAIT * (channel == "push"))

    delays = await asyncio.gather(*(delay(number, *each) for number, each in enumerate(healthy)))
    names = ("a move to a healthy webhook", f"a move to a healthy push, less its {PUSH_WAIT} s")
    for name, its in zip(names, (delays[::2], delays[1::2]), strict=True):
        figure = f"median {median(its):.2f} s, worst of {len(its)} {max(its):.2f} s"
        report(f"{HANGING:,} hanging: {name}", figure, max(its) < 1)


def _claims(deployment: Deployment) -> None:
    command = [sys.executable, "-m", "benchmarks.notices", str(FEW), str(MANY)]
    costs = json.loads(subprocess.check_output(command, env=deployment.env, cwd=ROOT))
    for waiting, (ms, read) in zip((FEW, MANY), costs, strict=True):
        met = read < 1.5 * costs[0][1] if waiting == MANY else None
        report(f"A claim with {waiting:,} rows waiting", f"{ms:.1f} ms, {read:,} rows read", met)


def _claim_costs(few: int, many: int) -> list[tuple[float, int]]:
    """Inside Django. Of the added rows, 70% are for three receivers and 10% of each other shape."""
    from django.db import connection

    from players.models import Player
    from tests.support import backlog

    hanging, in_series, spread, later = backlog.SHAPES
    player_id, costs = Player.objects.values_list("id", flat=True)[0], []
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE players_delivery")
        # Spares each row its triggers.
        cursor.execute("SET session_replication_role = replica")
        backlog.add(spread, range(600), player_id)
        for added in (range(600, few), range(few, many)):
            tenth = len(added) // 10
            for place, shape in enumerate((later, spread, in_series)):
                backlog.add(shape, added[place * tenth : (place + 1) * tenth], player_id)
            backlog.add(hanging, added[3 * tenth :], player_id)
            cursor.execute("ANALYZE players_delivery")
            times = []
            for _ in range(21):
                began = time.perf_counter()
                backlog.claim()
                times.append((time.perf_counter() - began) * 1000)
            costs.append((median(times), backlog.work_of_a_claim()))
    return costs


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "liarsdice_server.settings"}
    django.setup()
    print(json.dumps(_claim_costs(*map(int, sys.argv[1:]))))
