"""Accepted moves a second: this server, the peer and pgbench, turn and turn about."""

import asyncio
import json
import socket
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

from benchmarks import chart
from benchmarks.limit import Limit
from benchmarks.rig import ROOT, full_set_up, report, sql
from benchmarks.tables import Run, lay_tables, play
from tests.support.processes import Deployment, clean_environment
from tests.support.services import Postgres, free_port
from tests.support.waiting import wait_until

CLIENTS = 16
GAMES = 96
RUNS = 7
API_PROCESSES = 2
# A Linux distribution's own Python is optimised, and a plain build is not.
GOAL = 1.4 if sys.base_prefix == "/usr" else 1.1
# With the database on the same machine there is little waiting for more threads to fill.
TUNING = {"LIARSDICE_THREADS": "4"}
PEER = ROOT / "benchmarks/peer"
STREAMED = "This server, both players streaming"
APART = "This server, streaming, a link each"
MOVER = "This server, answering the mover"
PEERS = {"boardgame.io": "off", "boardgame.io, sending deltas": "on"}


class Peer:
    def __init__(self, deltas: str) -> None:
        self._port = free_port()
        self._env = clean_environment() | {"NODE_ENV": "production", "PEER_DELTAS": deltas}

    @contextmanager
    def serving(self, database_url: str) -> Iterator["Peer"]:
        command = ["node", "server.js", str(self._port), database_url]
        with subprocess.Popen(command, cwd=PEER, env=self._env) as server:
            try:
                wait_until(self._listening, 60)
                yield self
            finally:
                server.kill()

    def _listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def run(self) -> Run:
        command = ["node", "players.js", *map(str, (self._port, CLIENTS, GAMES))]
        printed = subprocess.check_output(command, cwd=PEER, env=self._env, timeout=300)
        return Run(**json.loads(printed))


async def ours(deployment: Deployment, port: int, *, streaming: bool, links_each: int = 1) -> Run:
    tables = await lay_tables(port, GAMES)
    for table in tables if streaming else ():
        await table.follow(port)
    before = sql(deployment, "SELECT count(*) FROM games_receipt")[0][0]
    run = await play(port, tables, CLIENTS, links_each=links_each)
    if sql(deployment, "SELECT count(*) FROM games_receipt")[0][0] - before < len(run.ms):
        raise RuntimeError("Fewer moves were saved than were counted.")
    for stream in (stream for table in tables for stream in table.streams):
        stream.close()
    return run


async def measure(postgres: Postgres) -> None:
    with ExitStack() as stack:
        limit = Limit(stack.enter_context(full_set_up(postgres)), CLIENTS)
        await limit.prepare(RUNS)
        deployment = stack.enter_context(full_set_up(postgres, **TUNING))
        port = deployment.serve(workers=API_PROCESSES).port
        deployment.worker()
        deployment.beat()
        peers = {
            name: stack.enter_context(Peer(deltas).serving(postgres.create_database()))
            for name, deltas in PEERS.items()
        }
        runs, limits = defaultdict(list), []
        for number in range(1 + RUNS):
            runs[MOVER].append(await ours(deployment, port, streaming=False))
            for name, peer in peers.items():
                runs[name].append(peer.run())
            runs[STREAMED].append(await ours(deployment, port, streaming=True))
            runs[APART].append(await ours(deployment, port, streaming=True, links_each=2))
            await asyncio.sleep(1)
            if number:
                limits.append(limit.run())
            rates = ", ".join(f"{each[-1].rate:.0f}" for each in runs.values())
            report(f"  run {number} of {RUNS}" if number else "  warming up", rates)
    # The first run of each only warms it up.
    _report({name: each[1:] for name, each in runs.items()}, median(limits))


def _report(runs: dict[str, list[Run]], limit: float) -> None:
    rates = {name: median(run.rate for run in each) for name, each in runs.items()}
    tails = {name: median(run.p99 for run in each) for name, each in runs.items()}
    for name, each in runs.items():
        spread = f"{min(r.rate for r in each):.0f} to {max(r.rate for r in each):.0f}"
        report(name, f"{rates[name]:.0f} moves/s ({spread}), p99 {tails[name]:.0f} ms")
    report("pgbench, reading and saving a bid", f"{limit:.0f} moves/s")
    best = max(rates[name] for name in PEERS)
    streamed, answered = rates[STREAMED] / best, rates[MOVER] / best
    report("Moves a second ÷ the peer's best, both streaming", f"{streamed:.2f}×", streamed >= GOAL)
    report("The same, answering the mover", f"{answered:.2f}×")
    tail = tails[STREAMED] / min(tails[name] for name in PEERS)
    report("p99 ÷ the peer's best, both streaming", f"{tail:.2f}×", tail <= 0.8)
    chart.draw(rates, tails, ROOT / "build/throughput.svg")
