"""What idle streams cost one process, and how soon a move reaches a client while they are open.

Starts its own Postgres, Redis and two API processes on loopback. Reads /proc, so it needs Linux.
"""

import argparse
import asyncio
import json
import math
import os
import re
import resource
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx
import psycopg

from tests.support.processes import Deployment, Process
from tests.support.services import Postgres, Redis

PREFIX = "/api/v1"
STREAMS_PER_PLAYER = 50
OPENING_AT_ONCE = 16
LIMIT_SECONDS = 900
TARGET_KB = 25
TARGET_MS = 50

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def post(api: httpx.Client, path: str, body: Any, token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return api.post(PREFIX + path, json=body, headers=headers).raise_for_status().json()


def register(api: httpx.Client, number: int) -> str:
    body = {"username": f"player{number}", "password": "a long secret phrase"}
    return post(api, "/players", body)["token"]


def deal(api: httpx.Client, tokens: list[str]) -> Any:
    view = post(api, "/games", {"max_seats": 2}, tokens[0])
    return post(api, f"/games/{view['id']}/join", {"invite_code": view["invite_code"]}, tokens[1])


def request(method: str, path: str, token: str, body: bytes = b"") -> bytes:
    return (
        f"{method} {PREFIX}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    ).encode() + body


async def read_head(reader: asyncio.StreamReader) -> bytes:
    head = await reader.readuntil(b"\r\n\r\n")
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"The server refused a request:\n{(head + await reader.read(999))!r}")
    return head


async def read_answer(reader: asyncio.StreamReader) -> Any:
    length = re.findall(rb"(?i)content-length: (\d+)", await read_head(reader))[0]
    return json.loads(await reader.readexactly(int(length)))


async def hear_a_bid(reader: asyncio.StreamReader) -> float:
    async with asyncio.timeout(60):
        await reader.readuntil(b'"bid_placed"')
        await reader.readuntil(b"\n\n")
    return time.perf_counter()


async def open_stream(server: Process, path: str, token: str) -> Connection:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request("GET", path, token))
    await read_head(reader)
    return reader, writer


async def open_streams(server: Process, wanted: list[tuple[str, str]]) -> list[Connection]:
    opened: list[Connection] = []
    for start in range(0, len(wanted), OPENING_AT_ONCE):
        batch = wanted[start : start + OPENING_AT_ONCE]
        opened += await asyncio.gather(*(open_stream(server, *each) for each in batch))
    return opened


async def has_ended(reader: asyncio.StreamReader) -> bool:
    """Whether the server has closed the connection, or sent the chunk that ends a body."""
    try:
        async with asyncio.timeout(1):
            await reader.readuntil(b"\r\n0\r\n\r\n")
    except TimeoutError:
        return False
    except asyncio.IncompleteReadError:
        pass
    return True


def footprint(server: Process, database_url: str) -> tuple[int, int, int]:
    """Resident bytes, threads, and connections to the database."""
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text()))
    with psycopg.connect(database_url) as connection:
        others = connection.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        ).rowcount
    return int(status["VmRSS"]) * 1024, int(status["Threads"]), others


def rising_bids() -> Iterator[bytes]:
    for quantity, face in [*((n, 2) for n in range(1, 11)), *((10, n) for n in range(3, 7))]:
        yield json.dumps({"type": "bid", "quantity": quantity, "face": face}).encode()


async def time_a_round(
    view: Any, tokens: list[str], moving: Process, waiting: Process
) -> list[float]:
    """Milliseconds from sending each bid to reading its event from a stream."""
    path, delays = f"/games/{view['id']}", []
    events, stream = await open_stream(waiting, f"{path}/stream?after={view['version']}", tokens[0])
    answers, moves = await asyncio.open_connection("127.0.0.1", moving.port)
    for bid in rising_bids():
        # Each move finds the listener asleep, as it would be between real turns.
        await asyncio.sleep(0.02)
        sent_at = time.perf_counter()
        moves.write(request("POST", f"{path}/moves", tokens[view["turn"]["seat"]], bid))
        view, heard_at = await asyncio.gather(read_answer(answers), hear_a_bid(events))
        delays.append((heard_at - sent_at) * 1000)
    stream.close()
    moves.close()
    return delays


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


async def measure(deployment: Deployment, api: httpx.Client, streams: int, moves: int) -> None:
    server = deployment.processes[0]
    wanted = []
    for pair in range(math.ceil(streams / STREAMS_PER_PLAYER / 2)):
        tokens = [register(api, 2 * pair + seat) for seat in range(2)]
        paths = ("/me/stream", f"/games/{deal(api, tokens)['id']}/stream")
        wanted += [(path, token) for path in paths for token in tokens] * (STREAMS_PER_PLAYER // 2)
    tokens = [register(api, len(wanted) + seat) for seat in range(2)]

    # Every request thread and its connection is made before the first reading.
    warm_up = await open_streams(server, wanted[: 4 * OPENING_AT_ONCE])
    before = footprint(server, deployment.database_url)
    idle = await open_streams(server, wanted[:streams])
    await asyncio.sleep(5)
    after = footprint(server, deployment.database_url)
    each_kb = (after[0] - before[0]) / streams / 1000
    print(f"{streams} idle streams, half of each kind, on {os.cpu_count()} cores")
    print(f"Memory per stream: {each_kb:.1f} KB (target: under {TARGET_KB})")
    print(f"Threads: {before[1]} before, {after[1]} after")
    print(f"Database connections: {before[2]} before, {after[2]} after")

    for name, moving in (("the same", server), ("another", deployment.serve())):
        delays: list[float] = []
        while len(delays) < moves:
            delays += await time_a_round(deal(api, tokens), tokens, moving, server)
        print(
            f"{len(delays)} moves through {name} process: p50 {percentile(delays, 0.5):.1f} ms,"
            f" p99 {percentile(delays, 0.99):.1f} ms (target: under {TARGET_MS})"
        )
    if ended := sum(await asyncio.gather(*(has_ended(reader) for reader, _ in idle))):
        raise SystemExit(f"{ended} idle streams ended early, so these figures do not count.")
    print(f"All {streams} streams stayed open")
    for _, writer in (*warm_up, *idle):
        writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.streams", description=__doc__)
    parser.add_argument("--streams", type=int, default=5000, help="default: %(default)s")
    parser.add_argument("--moves", type=int, default=1000, help="each way; default: %(default)s")
    options = parser.parse_args()
    if not (1 <= options.streams <= 20_000 and 1 <= options.moves <= 5000):
        parser.error("--streams must be 1 to 20000, and --moves 1 to 5000")
    files, most = options.streams + 500, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most < files:
        parser.error(f"this needs {files} open files, and `ulimit -Hn` allows {most}")
    if not (Postgres.available() and Redis.available()):
        parser.error("this needs Postgres and redis-server to be installed")
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    with ExitStack() as stack:
        database_url = stack.enter_context(Postgres(fsync=True)).create_database()
        redis_url = stack.enter_context(Redis()).url
        data_dir = stack.enter_context(tempfile.TemporaryDirectory())
        deployment = stack.enter_context(Deployment(data_dir, database_url, redis_url))
        url = deployment.serve().url
        api = stack.enter_context(httpx.Client(base_url=url, timeout=30, trust_env=False))
        run = measure(deployment, api, options.streams, options.moves)
        asyncio.run(asyncio.wait_for(run, LIMIT_SECONDS))


if __name__ == "__main__":
    main()
