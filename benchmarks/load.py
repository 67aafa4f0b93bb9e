"""One API process under a long load, and then under far too much."""

import asyncio
import time
from collections import Counter
from uuid import uuid4

from benchmarks.rig import full_set_up, megabytes, report
from benchmarks.tables import Table, lay_tables, play
from benchmarks.throughput import CLIENTS, GAMES
from benchmarks.wire import Link, open_stream, percentile
from tests.support.processes import Process
from tests.support.services import Postgres

MOVES = 100_000
OVERLOAD_SECONDS = 8


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres) as deployment:
        server = deployment.serve()
        moves, readings = 0, []
        while moves < MOVES:
            tables = await lay_tables(server.port, 3 * GAMES)
            moves += len((await play(server.port, tables, CLIENTS)).ms)
            readings.append(megabytes(server))
        figure = f"{readings[0]:.0f} MB after the first tenth, {readings[-1]:.0f} MB at the end"
        flat = max(readings) < 150 and readings[-1] < 1.05 * readings[0]
        report(f"Memory over {moves:,} moves", figure, flat)
        for clients in (10 * CLIENTS, 50 * CLIENTS):
            await _overload(server, clients)
        await _stop_under_load(server)


async def _overload(server: Process, clients: int) -> None:
    statuses: Counter[int] = Counter()
    times: list[float] = []
    tables = await lay_tables(server.port, clients, seats=3)
    until = time.perf_counter() + OVERLOAD_SECONDS

    async def client(table: Table) -> None:
        link = Link(server.port)
        while table.active and (sent_at := time.perf_counter()) < until:
            await link.send(
                "POST", f"{table.path}/moves", table.mover, table.next_move(), uuid4().hex
            )
            answer = await link.answer()
            statuses[answer.status] += 1
            times.append((time.perf_counter() - sent_at) * 1000)
            if answer.status == 200:
                table.view = answer.body
            else:
                await asyncio.sleep(1)
        link.close()

    await asyncio.gather(*map(client, tables))
    memory = megabytes(server)
    figure = f"{dict(statuses)}, p99 {percentile(times, 0.99):.0f} ms, {memory:.0f} MB"
    report(f"{clients} clients", figure, set(statuses) <= {200, 429, 503} and memory < 150)


async def _stop_under_load(server: Process) -> None:
    tables = await lay_tables(server.port, GAMES)
    streams = [await open_stream(server.port, "/me/stream", table.mover) for table in tables]
    playing = asyncio.ensure_future(play(server.port, tables, CLIENTS))
    await asyncio.sleep(1)
    began = time.perf_counter()
    await asyncio.to_thread(server.stop)
    seconds = time.perf_counter() - began
    await asyncio.gather(playing, return_exceptions=True)
    ended = all([(await stream.reader.read()).endswith(b"0\r\n\r\n") for stream in streams])
    figure = f"{seconds:.1f} s, streams {'ended cleanly' if ended else 'cut off'}"
    report(f"SIGTERM under load, with {len(streams)} streams", figure, ended and seconds < 10)
