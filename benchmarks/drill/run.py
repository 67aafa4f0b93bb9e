"""Runs one drill against a deployment that has nothing started yet."""

import asyncio
import json
import time
from contextlib import suppress
from functools import partial
from itertools import cycle
from random import Random

from benchmarks.drill.checks import missing_notices
from benchmarks.drill.clients import Pair
from benchmarks.drill.evidence import Evidence, Notice
from benchmarks.drill.faults import faults_for
from benchmarks.wire import DROPPED, LENGTH
from tests.support.processes import Deployment

LONGEST_SECONDS = 1800
SETTLING_SECONDS = 240


async def drill(
    deployment: Deployment, *, faults: int, moves: int, pairs: int, seed: int
) -> Evidence:
    """The seed fixes the faults and the clients' choices; dice and timing are the server's."""
    deployment.env["LIARSDICE_WEBHOOKS_ALLOW_PRIVATE"] = "on"
    ports = [deployment.start().port, *([deployment.serve().port] if deployment.redis_url else [])]
    evidence, enough = Evidence(), asyncio.Event()
    clients = [Pair(n, ports, Random(f"{seed}:{n}"), evidence) for n in range(pairs)]
    receiver = await asyncio.start_server(partial(_receive, evidence), "127.0.0.1", 0)
    async with receiver, asyncio.timeout(LONGEST_SECONDS):
        for client in clients:
            await client.sign_up(f"http://127.0.0.1:{receiver.sockets[0].getsockname()[1]}/")
        async with asyncio.TaskGroup() as playing:
            for client in clients:
                playing.create_task(client.play_until(enough))
            await _cause_faults(deployment, evidence, faults, moves, Random(seed))
            enough.set()
        await _settle(clients, evidence)
        for client in clients:
            client.close()
    return evidence


async def _cause_faults(
    deployment: Deployment, evidence: Evidence, faults: int, moves: int, chance: Random
) -> None:
    """Spread evenly over the moves, so that each fault lands on a server that is being used."""
    kinds = list(faults_for(deployment, chance).items())
    chance.shuffle(kinds)
    for number, (name, fault) in zip(range(1, faults + 1), cycle(kinds), strict=False):
        await _after(evidence, max(moves * number // (faults + 1), len(evidence.acknowledged) + 5))
        await asyncio.to_thread(fault)
        evidence.faults[name] += 1
    await _after(evidence, moves)


async def _after(evidence: Evidence, moves: int) -> None:
    while len(evidence.acknowledged) < moves:
        await asyncio.sleep(0.01)


async def _settle(clients: list[Pair], evidence: Evidence) -> None:
    """Give abandoned games time to end, and webhooks whose sender was killed time to go again."""
    give_up_at = time.monotonic() + SETTLING_SECONDS
    while time.monotonic() < give_up_at:
        evidence.ratings.clear()
        for client in clients:
            await client.collect()
        if all(evidence.exports.values()) and not missing_notices(evidence):
            return
        await asyncio.sleep(2)


async def _receive(
    evidence: Evidence, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    with suppress(*DROPPED):
        (length,) = LENGTH.findall(await reader.readuntil(b"\r\n\r\n"))
        message = json.loads(await reader.readexactly(int(length)))
        data = message["data"]
        evidence.notices.add(
            Notice(message["type"], data["game_id"], data["player_id"], data.get("turn"))
        )
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
    writer.close()
