"""Runs one drill against a deployment that has nothing started yet."""

import asyncio
import math
import time
import traceback
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import AsyncExitStack, suppress
from functools import partial
from random import Random

import orjson

from benchmarks.drill import storage
from benchmarks.drill.checks import missing_notices, missing_pushes
from benchmarks.drill.clients import Address, Pair
from benchmarks.drill.cluster import Cluster
from benchmarks.drill.entrants import Entrants
from benchmarks.drill.evidence import Evidence, Notice
from benchmarks.drill.faults import Fault, faults_for, plan
from benchmarks.drill.league import League
from benchmarks.drill.recovery import unrecovered
from benchmarks.drill.travellers import Travellers
from benchmarks.wire import DROPPED, LENGTH
from tests.support.processes import Deployment
from tests.support.push_service import PushService
from tests.support.wrong_clock import allow_wrong_clocks

STANDSTILL_SECONDS = 120
SETTLING_SECONDS = 240
PROGRESS_SECONDS = 30


async def drill(
    deployment: Deployment,
    evidence: Evidence,
    *,
    faults: int,
    moves: int,
    pairs: int,
    notified: int,
    streaming: int,
    seed: int,
    minutes: float = math.inf,
    bold: bool = False,
    think: float = 0,
    limited_every: float | None = 5,
) -> None:
    """The seed fixes the faults and the clients' choices; dice and timing are the server's.

    Clients take `think` seconds over each move. One more pair leaves a game to its time limit every
    `limited_every` seconds, unless that is None. All the while five entrants hold tournaments,
    three travellers play the presets that have more kinds of move, and a league runs clubs.
    """
    doors = _start(deployment)
    # Where the servers can reach this process.
    here = deployment.redis.host if deployment.redis_url else "127.0.0.1"
    enough = asyncio.Event()
    players = [Pair(n, doors, Random(f"{seed}:{n}"), evidence, think) for n in range(pairs + 1)]
    entrants = Entrants(pairs + 1, doors, Random(f"{seed}:entrants"), evidence, think)
    travellers = Travellers(pairs + 2, doors, Random(f"{seed}:travellers"), evidence, think)
    league = League(pairs + 3, doors, Random(f"{seed}:league"), evidence, think)
    *playing, idle = players
    clients = [*players, entrants, travellers, league]
    for client in (*playing[:streaming], entrants):
        client.streaming = True
    for client in playing:
        client.bold = bold
    receiver = await asyncio.start_server(partial(_receive, evidence), here, 0)
    hook = f"http://{here}:{receiver.sockets[0].getsockname()[1]}/"
    with PushService(host=here) as push_service:
        async with receiver:
            for client in clients:
                await client.sign_up()
            for client in (*playing[:notified], idle):
                await client.subscribe(push_service)
            for client in (*playing[:notified], idle, entrants):
                await client.add_webhook(hook)
            if deployment.database_url:
                evidence.sizes.append(storage.measure(deployment))

            chance = Random(seed)
            planned = plan(faults_for(deployment, entrants, evidence, chance), faults, chance)
            async with asyncio.TaskGroup() as tasks:
                progress = tasks.create_task(_show_progress(evidence))
                work = [
                    client.play_until(enough) for client in (*playing, entrants, travellers, league)
                ]
                if limited_every:
                    work.append(idle.leave_games_to_their_limit(enough, limited_every))
                for each in work:
                    tasks.create_task(_noting_failure("A client stopped", each, evidence))
                causing = _cause_faults(planned, evidence, moves, 60 * minutes)
                await _noting_failure("The faults stopped", causing, evidence)
                enough.set()
                progress.cancel()
            print(f"{evidence.progress()}. Collecting the records", flush=True)
            await _settle(clients, evidence)
            for client in clients:
                client.close()
    evidence.surprises += await asyncio.to_thread(unrecovered, deployment)
    if deployment.database_url:
        evidence.sizes.append(storage.measure(deployment))


def _start(deployment: Deployment) -> list[Address]:
    deployment.env["LIARSDICE_WEBHOOKS_ALLOW_PRIVATE"] = "on"
    allow_wrong_clocks(deployment)
    doors = [deployment.start()]
    if deployment.redis_url and not isinstance(deployment, Cluster):
        doors.append(deployment.serve())
    return [(door.port, door.host) for door in doors]


async def _noting_failure(what: str, work: Awaitable[None], evidence: Evidence) -> None:
    """The drill has failed, but its records are still worth collecting and checking."""
    try:
        await work
    except Exception:
        evidence.surprises.append(f"{what}:\n{traceback.format_exc()}")


async def _show_progress(evidence: Evidence) -> None:
    while True:
        before = len(evidence.acknowledged)
        await asyncio.sleep(PROGRESS_SECONDS)
        rate = (len(evidence.acknowledged) - before) / PROGRESS_SECONDS
        print(f"{evidence.progress()}, now {rate:.0f} moves a second", flush=True)


async def _cause_faults(
    planned: list[Fault], evidence: Evidence, moves: int, seconds: float
) -> None:
    """Spread evenly over the moves, or the time if that runs out sooner. Each lands in mid-play."""
    began = time.monotonic()
    parts: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def cause(fault: Fault) -> None:
        async with AsyncExitStack() as holding:
            for part in fault.needs:
                await holding.enter_async_context(parts[part])
            await _after(evidence, len(evidence.acknowledged) + 5)
            evidence.note(f"began: {fault.name}")
            await asyncio.to_thread(fault.cause)
            evidence.note(f"ended: {fault.name}")
        evidence.faults[fault.name] += 1

    async with asyncio.TaskGroup() as causing:
        for number, fault in enumerate(planned, 1):
            share = number / (len(planned) + 1)
            await _after(evidence, int(moves * share), began + seconds * share)
            causing.create_task(cause(fault))
    await _after(evidence, moves, began + seconds)


async def _after(evidence: Evidence, moves: int, latest: float = math.inf) -> None:
    while (made := len(evidence.acknowledged)) < moves and time.monotonic() < latest:
        async with asyncio.timeout(STANDSTILL_SECONDS):
            while len(evidence.acknowledged) == made:
                await asyncio.sleep(0.05)


async def _settle(clients: list[Pair], evidence: Evidence) -> None:
    """Give abandoned games time to end, and notices whose sender was killed time to go again."""
    await asyncio.gather(*(client.collect_games() for client in clients))
    give_up_at = time.monotonic() + SETTLING_SECONDS
    while time.monotonic() < give_up_at and not _settled(evidence):
        await asyncio.sleep(2)
        await asyncio.gather(*(client.collect_latecomers() for client in clients))
    await asyncio.gather(*(client.collect_ratings() for client in clients))


def _settled(evidence: Evidence) -> bool:
    return (
        all(evidence.exports.values())
        and all(heard.ended for heard in evidence.streams.values())
        and not (missing_pushes(evidence) or missing_notices(evidence))
    )


async def _receive(
    evidence: Evidence, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    with suppress(*DROPPED):
        (length,) = LENGTH.findall(await reader.readuntil(b"\r\n\r\n"))
        message = orjson.loads(await reader.readexactly(int(length)))
        data = message["data"]
        evidence.notices.add(
            Notice(message["type"], data.get("game_id"), data["player_id"], data.get("turn"))
        )
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
    writer.close()
