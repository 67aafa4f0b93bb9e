"""A download of 10,000 games: its time, the server's memory, and what it costs other players."""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path

import httpx
import psutil

from benchmarks.copies import age_games, copy_game
from benchmarks.rig import ROOT, full_set_up, megabytes, report, sql
from benchmarks.tables import deal, guests, lay_tables, play
from benchmarks.wire import PREFIX, Link, percentile
from tests.support.processes import Process
from tests.support.services import Postgres

GAMES, FEW = 10_000, 100
# More than the server has threads.
STALLED_READERS = 20
MOVE_GAP_SECONDS = 0.02
IN_TRANSACTION = "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'"


async def measure(postgres: Postgres) -> None:
    patient = {"LIARSDICE_UNREAD_SECONDS": "600"}
    with full_set_up(postgres, **patient) as deployment, tempfile.TemporaryDirectory() as folder:
        server = deployment.serve()
        link, tokens = Link(server.port), {}
        for games in (FEW, GAMES):
            table = await deal(link, await guests(link, 2))
            await play(server.port, [table], 1)
            link.close()
            copy_game(deployment, table.view["id"], games + 1, 2 * games - 1, whole=True)
            tokens[games] = table.tokens[0]
        age_games(deployment)
        short, long = Path(folder, "short.ndjson"), Path(folder, "long.ndjson")
        _download(server, tokens[FEW], short)
        await _play_during("Moves, with no download", server, asyncio.sleep(10))

        before, began = megabytes(server), time.perf_counter()
        download = asyncio.to_thread(_download, server, tokens[GAMES], long)
        peak = await _play_during("Moves during the download", server, download)
        size = f"{long.stat().st_size / 1e6:.0f} MB in {time.perf_counter() - began:.1f} s"
        report(f"{GAMES:,} games", size)
        report("The server's memory", f"{before:.0f} MB, then {peak:.0f} MB", peak - before < 20)

        stalled = [Link(server.port) for _ in range(STALLED_READERS)]
        for reader in stalled:
            await reader.call("GET", "/me/exports", tokens[GAMES])
        await _until_idle(server)
        name = f"Moves, with {STALLED_READERS} readers that have stopped"
        peak = await _play_during(name, server, asyncio.sleep(10))
        [(held,)] = sql(deployment, IN_TRANSACTION)
        report("With those readers", f"{peak:.0f} MB, {held} open transactions", not held)
        for reader in stalled:
            reader.close()

        for games, file in ((FEW, short), (GAMES, long)):
            report(f"liarsdice verify, {games:,} games", _verify(file))


def _download(server: Process, token: str, file: Path) -> None:
    url, headers = f"{server.url}{PREFIX}/me/exports", {"Authorization": f"Bearer {token}"}
    lines = 0
    with (
        httpx.Client(trust_env=False, timeout=60) as client,
        client.stream("GET", url, headers=headers) as answer,
        file.open("wb") as saved,
    ):
        for part in answer.raise_for_status().iter_raw():
            saved.write(part)
            lines += part.count(b"\n")
    if lines != int(answer.headers["X-Total-Count"]) or lines not in (FEW, GAMES):
        raise RuntimeError(f"The download has {lines} lines")


async def _play_during(name: str, server: Process, other: Awaitable[object]) -> float:
    """Report the latency of moves at a steady pace, and give the server's greatest memory."""
    running, link = asyncio.ensure_future(other), Link(server.port)
    ms, peak = [], 0.0
    while not running.done():
        [table] = await lay_tables(server.port, 1)
        while table.active and not running.done():
            ms.append(await table.move(link))
            await asyncio.sleep(MOVE_GAP_SECONDS)
        peak = max(peak, megabytes(server))
    link.close()
    await running
    report(name, f"p50 {percentile(ms, 0.5):.1f} ms, p99 {percentile(ms, 0.99):.1f} ms")
    return peak


async def _until_idle(server: Process) -> None:
    """By then the readers' buffers are full."""
    api = psutil.Process(server.pid)
    while await asyncio.to_thread(api.cpu_percent, 2) > 3:
        pass


def _verify(file: Path) -> str:
    command, began = [sys.executable, "-m", "liarsdice_server", "verify", file], time.perf_counter()
    verifier, peak = psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL), 0
    while verifier.poll() is None:
        peak = max(peak, verifier.memory_info().rss)
        time.sleep(0.05)
    if verifier.returncode:
        raise RuntimeError(f"{file.name} did not verify")
    return f"{time.perf_counter() - began:.1f} s, at most {peak / 1e6:.0f} MB"
