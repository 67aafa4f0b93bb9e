"""What idle streams cost one process, and how soon a move reaches a client while they are open."""

import asyncio
import resource
import time

import psutil

from benchmarks.rig import full_set_up, report, sql
from benchmarks.tables import Table, lay_tables
from benchmarks.wire import Link, open_stream, percentile
from tests.support.processes import Deployment, Process
from tests.support.services import Postgres

GOAL = 20_000
# Fewer where a process may not open that many files, and the report then says so.
STREAMS = min(GOAL, (resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 200) // 20 * 20)
STREAMS_PER_PLAYER = 10
OPENING_AT_ONCE = 20
MOVES = 1000
IDLE_STREAMS, IDLE_SECONDS = (100, 10_000), 30


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres) as deployment:
        server = deployment.serve()
        # Or the server would do a worker's jobs, and not be idle.
        deployment.worker()
        deployment.beat()
        wanted = [
            (path, token)
            for table in await lay_tables(server.port, STREAMS // STREAMS_PER_PLAYER // 2)
            for path in ("/me/stream", f"{table.path}/stream") * (STREAMS_PER_PLAYER // 2)
            for token in table.tokens
        ]
        # Every request thread and its connection is made before the first reading.
        warm_up = await _open_all(server, wanted[: 5 * OPENING_AT_ONCE])
        before = _footprint(deployment, server)
        idle: list[Link] = []
        for count in IDLE_STREAMS:
            idle += await _open_all(server, wanted[len(idle) : count - len(warm_up)])
            await _measure_idling(deployment, server, len(warm_up) + len(idle))
        idle += await _open_all(server, wanted[len(idle) :])
        await asyncio.sleep(5)
        memory, threads, connections = (
            after - was for after, was in zip(_footprint(deployment, server), before, strict=True)
        )
        held = len(warm_up) + len(idle)
        report("Idle streams, as far as the limit on files allows", f"{held:,}", held >= GOAL)
        each = memory / STREAMS / 1000
        report("Memory for each", f"{each:.1f} KB", each < 25)
        report("Threads and database connections added", f"{threads} and {connections}")

        for name, moving in (("the same", server), ("another", deployment.serve())):
            delays: list[float] = []
            while len(delays) < MOVES:
                (table,) = await lay_tables(moving.port, 1)
                delays += await _time_a_game(table, moving, server)
            p50, p99 = percentile(delays, 0.5), percentile(delays, 0.99)
            figure = f"p50 {p50:.1f} ms, p99 {p99:.1f} ms"
            report(f"From a move through {name} process to a stream", figure, p99 < 50)
        if ended := sum(await asyncio.gather(*(_has_ended(link.reader) for link in idle))):
            raise RuntimeError(f"{ended} idle streams ended early, so these figures do not count.")
        for link in (*warm_up, *idle):
            link.close()


async def _measure_idling(deployment: Deployment, server: Process, streams: int) -> None:
    def readings() -> tuple[float, int]:
        asked = "SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()"
        return sum(psutil.Process(server.pid).cpu_times()[:2]), sql(deployment, asked)[0][0]

    # Postgres can take ten seconds to add an idle connection's work to its statistics.
    await asyncio.sleep(12)
    before = readings()
    await asyncio.sleep(IDLE_SECONDS)
    core, queries = (
        (now - was) / IDLE_SECONDS for now, was in zip(readings(), before, strict=True)
    )
    figure = f"{core:.1%} of a core, {queries:.1f} transactions a second with the worker's"
    report(f"With {streams:,} idle streams", figure, core < 0.02)


async def _open_all(server: Process, wanted: list[tuple[str, str]]) -> list[Link]:
    opened: list[Link] = []
    for start in range(0, len(wanted), OPENING_AT_ONCE):
        batch = wanted[start : start + OPENING_AT_ONCE]
        opened += await asyncio.gather(*(open_stream(server.port, *each) for each in batch))
    return opened


def _footprint(deployment: Deployment, server: Process) -> tuple[int, int, int]:
    """Resident bytes, threads, and connections to the database."""
    process = psutil.Process(server.pid)
    sessions = sql(deployment, "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()")
    return process.memory_info().rss, process.num_threads(), len(sessions)


async def _time_a_game(table: Table, moving: Process, waiting: Process) -> list[float]:
    """Milliseconds from sending each move, so before its commit, to reading it from a stream."""
    path = f"{table.path}/stream?after={table.view['version']}"
    stream, link, delays = await open_stream(waiting.port, path, table.mover), Link(moving.port), []

    async def hear(seq: int) -> float:
        async with asyncio.timeout(60):
            await stream.reader.readuntil(b"id: %d\n" % seq)
        return time.perf_counter()

    while table.active:
        # Each move finds the listener asleep, as it would be between real turns.
        await asyncio.sleep(0.02)
        sent_at = time.perf_counter()
        heard_at, _ = await asyncio.gather(hear(table.view["version"] + 1), table.move(link))
        delays.append((heard_at - sent_at) * 1000)
    stream.close()
    link.close()
    return delays


async def _has_ended(reader: asyncio.StreamReader) -> bool:
    """Whether the server has closed the connection, or sent the chunk that ends a body."""
    try:
        async with asyncio.timeout(1):
            await reader.readuntil(b"\r\n0\r\n\r\n")
    except TimeoutError:
        return False
    except asyncio.IncompleteReadError:
        pass
    return True
