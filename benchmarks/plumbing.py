"""What each piece of our own plumbing buys: the processor time of a move without it, and with it.

The two servers play at the same time, so whatever else slows the machine slows both alike.
"""

import asyncio
import os
from statistics import median

import psutil

from benchmarks.rig import ROOT, full_set_up, report, sql
from benchmarks.tables import Table, lay_tables, play
from benchmarks.throughput import TUNING
from benchmarks.without import PIECES
from tests.support.processes import Deployment, Process
from tests.support.services import Postgres

CLIENTS = 8
GAMES = 16
RUNS = 3


class Side:
    """One API process, and the Postgres processes that serve it."""

    def __init__(self, deployment: Deployment, name: str, prelude: str = "") -> None:
        self._deployment, self._name = deployment, name
        deployment.prelude, deployment.env["PGAPPNAME"] = prelude, name
        self.server: Process = deployment.serve()

    async def lay(self, games: int) -> list[Table]:
        tables = await lay_tables(self.server.port, games)
        for table in tables:
            await table.follow(self.server.port)
        return tables

    async def ms_a_move(self, tables: list[Table]) -> float:
        before = self._seconds_used()
        await play(self.server.port, tables, CLIENTS)
        used = self._seconds_used() - before
        for stream in (stream for table in tables for stream in table.streams):
            stream.close()
        return used * 1000 / sum(table.moves_made for table in tables)

    def _seconds_used(self) -> float:
        asked = "SELECT pid FROM pg_stat_activity WHERE application_name = %s"
        pids = [self.server.pid, *(pid for (pid,) in sql(self._deployment, asked, self._name))]
        return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


async def compare(ours: Side, other: Side) -> tuple[float, float]:
    """Our milliseconds for a move, and the other's as a multiple of them."""
    pairs = []
    for games in (CLIENTS, *[GAMES] * RUNS):
        laid = [(side, await side.lay(games)) for side in (ours, other)]
        pairs.append(await asyncio.gather(*(side.ms_a_move(tables) for side, tables in laid)))
    # The first run only warms them up.
    return median(a for a, _ in pairs[1:]), median(b / a for a, b in pairs[1:])


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres, **TUNING) as deployment:
        ours = Side(deployment, "with")
        paths = filter(None, [str(ROOT), deployment.env.get("PYTHONPATH")])
        deployment.env["PYTHONPATH"] = os.pathsep.join(paths)
        for name in PIECES:
            removal = f"from benchmarks.without import remove; remove({name!r})"
            other = Side(deployment, "without", removal)
            ms, ratio = await compare(ours, other)
            report(name, f"{ratio - 1:+.0%} without it, on {ms:.2f} ms")
            other.server.stop()
