"""Large tournaments: how soon each round starts, the standings, and what other games feel.

`python -m benchmarks.tournament` runs only the knockout of bots beside a stranger's game.
"""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from random import Random
from typing import Any, NamedTuple

import psutil
import uvloop

from benchmarks.rig import full_set_up, report
from benchmarks.tables import bot_replies, deal, guests, timeout_lateness
from benchmarks.throughput import API_PROCESSES, TUNING
from benchmarks.wire import Link, open_stream, percentile
from tests.support.processes import Deployment
from tests.support.services import Postgres

ENTRANTS, ROUNDS = 1000, 20
FOLLOWED_ROUNDS = (3, 4)
CLIENTS, OTHER_GAMES = 8, 4
PAGES = 40
# As many as the default limits let one guest have.
MASTER_BOTS = 200


class Start(NamedTuple):
    seconds: float
    cpu_seconds: float
    other_moves_ms: list[float]


class Tournament:
    def __init__(self, deployment: Deployment, port: int) -> None:
        self._deployment, self._port, self._chance = deployment, port, Random(1)
        self.tokens: dict[str, str] = {}

    async def call(self, method: str, path: str, token: str = "", body: Any = None) -> Any:
        """On a connection of its own, since the server closes one that is idle for a round."""
        link = Link(self._port)
        try:
            return await link.call(method, path, token or self.organiser, body)
        finally:
            link.close()

    async def open(self, *, people: int, bots: int = 0, level: str = "normal", **plan: Any) -> None:
        self.organiser = ""
        self.organiser = (await self.call("POST", "/guests"))["token"]
        plan = {"name": "League", "break_seconds": 0, "visibility": "public", **plan}
        self.path = f"/tournaments/{(await self.call('POST', '/tournaments', body=plan))['id']}"
        link = Link(self._port)
        for _ in range(people):
            guest = await link.call("POST", "/guests")
            self.tokens[guest["player"]["id"]] = guest["token"]
            await link.call("POST", f"{self.path}/join", guest["token"])
        for _ in range(bots):
            await link.call("POST", f"{self.path}/bots", self.organiser, {"level": level})
        link.close()

    async def all_but_end(self, number: int) -> tuple[str, str]:
        """End a round by resignations, but for one. Gives that one's path and token."""
        (played,) = (await self.call("GET", f"{self.path}/rounds?number={number}"))["results"]
        resignations = [
            (f"/games/{table['game_id']}/moves", self.tokens[player["id"]])
            for table in played["tables"]
            for player in self._chance.sample(table["players"], len(table["players"]) - 1)
        ]
        last = resignations.pop()

        async def client() -> None:
            link = Link(self._port)
            while resignations:
                await link.call("POST", *resignations.pop(), {"type": "resign"})
            link.close()

        await asyncio.gather(*(client() for _ in range(CLIENTS)))
        return last

    async def time_start(self, number: int, followed: bool) -> Start:
        """Until the organiser's stream, or everyone's, tells that the round has started."""
        tokens = list(self.tokens.values()) if followed else [self.organiser]
        streams = [await open_stream(self._port, f"{self.path}/stream", each) for each in tokens]
        hearing = asyncio.gather(*(_hear_of_round(stream, number) for stream in streams))
        if number == 1:
            trigger: tuple[Any, ...] = (f"{self.path}/start",)
        else:
            trigger = (*await self.all_but_end(number - 1), {"type": "resign"})
        async with _other_games(self._port) as moves, asyncio.timeout(300):
            began, cpu = time.perf_counter(), _cpu_seconds(self._deployment)
            await asyncio.gather(self.call("POST", *trigger), hearing)
            start = Start(time.perf_counter() - began, _cpu_seconds(self._deployment) - cpu, moves)
        for stream in streams:
            stream.close()
        return start

    async def time_standings(self, when: str) -> None:
        link, times, cpu = Link(self._port), [], _cpu_seconds(self._deployment)
        path = None
        for _ in range(PAGES):
            sent_at = time.perf_counter()
            page = await link.call("GET", path or f"{self.path}/standings?limit=50", self.organiser)
            times.append((time.perf_counter() - sent_at) * 1000)
            path = page["next"] and page["next"].rpartition("/api/v1")[2]
        link.close()
        each = (_cpu_seconds(self._deployment) - cpu) / PAGES * 1000
        p50, p95 = statistics.median(times), percentile(times, 0.95)
        figure = f"p50 {p50:.0f} ms, p95 {p95:.0f} ms, {each:.0f} ms of CPU"
        report(f"A page of 50 standings, {when}", figure, p95 < 50)


async def measure(postgres: Postgres) -> None:
    await _run(postgres, _one_guests_bots, _people, _bots)


async def _run(postgres: Postgres, *parts: Callable[[Tournament, int], Awaitable[None]]) -> None:
    with full_set_up(postgres, **TUNING, LIARSDICE_MAX_TOURNAMENT_BOTS="1000") as deployment:
        port = deployment.serve(workers=API_PROCESSES).port
        deployment.worker()
        deployment.beat()
        for part in parts:
            await part(Tournament(deployment, port), port)


async def _one_guests_bots(cup: Tournament, port: int) -> None:
    await cup.open(people=1, bots=MASTER_BOTS, level="master", format="knockout", table_size=10)
    report("A stranger's bot answers, on an idle server", await _bot_latency(port))
    await cup.call("POST", f"{cup.path}/start")
    latency = await _bot_latency(port)
    playing = (await cup.call("GET", cup.path))["tables_playing"]
    report(f"The same beside {MASTER_BOTS} master bots, at {playing} tables", latency)
    (only_person,) = cup.tokens.values()
    began = time.perf_counter()
    await cup.call("POST", f"{cup.path}/withdraw", only_person)
    while (await cup.call("GET", cup.path))["status"] == "running":
        await asyncio.sleep(0.1)
    seconds = time.perf_counter() - began
    report("The knockout ends after its only person leaves", f"{seconds:.1f} s", seconds < 10)


async def _bot_latency(port: int) -> str:
    return _latency([seconds * 1000 for seconds in await bot_replies(port)])


async def _people(league: Tournament, port: int) -> None:
    await league.open(people=ENTRANTS, rounds=ROUNDS)
    async with _other_games(port) as moves:
        await asyncio.sleep(5)
    report("Other games' moves, before the start", _latency(moves))
    for number in range(1, ROUNDS + 1):
        followed = number in FOLLOWED_ROUNDS
        start = await league.time_start(number, followed)
        name = f"Round {number} started" + f", and {ENTRANTS:,} streams told" * followed
        figure = f"{start.seconds:.1f} s, {start.cpu_seconds:.1f} s of CPU"
        report(name, f"{figure}; other moves {_latency(start.other_moves_ms)}", start.seconds < 10)
        if number in (2, ROUNDS):
            await league.time_standings(f"in round {number}")


async def _bots(league: Tournament, port: int) -> None:
    await league.open(people=1, bots=ENTRANTS - 1, rounds=ROUNDS)
    await league.call("POST", f"{league.path}/start")
    while not (await league.call("GET", league.path))["round"]:
        await asyncio.sleep(0.5)
    async with _other_games(port) as moves:
        late = await timeout_lateness(port)
    playing = (await league.call("GET", league.path))["tables_playing"]
    name = f"A timeout beside {playing} tables of bots, worst of {len(late)}"
    report(name, f"{max(late):.2f} s; other moves {_latency(moves)}", max(late) < 2)


async def _hear_of_round(stream: Link, number: int) -> None:
    while b'"round":%d,"table_size"' % number not in await stream.reader.readuntil(b"\n\n"):
        pass


@asynccontextmanager
async def _other_games(port: int) -> AsyncIterator[list[float]]:
    """Brisk games outside the tournament. Gives the milliseconds that each move takes."""
    moves: list[float] = []
    enough = asyncio.Event()

    async def client() -> None:
        link = Link(port)
        tokens = await guests(link, 2)
        while not enough.is_set():
            table = await deal(link, tokens)
            while table.active and not enough.is_set():
                moves.append(await table.move(link))
                await asyncio.sleep(0.1)
        link.close()

    async with asyncio.TaskGroup() as playing:
        for _ in range(OTHER_GAMES):
            playing.create_task(client())
        while len(moves) < OTHER_GAMES:
            await asyncio.sleep(0.05)
        moves.clear()
        yield moves
        enough.set()


def _latency(moves: list[float]) -> str:
    return f"p50 {percentile(moves, 0.5):.0f} ms, p99 {percentile(moves, 0.99):.0f} ms"


def _cpu_seconds(deployment: Deployment) -> float:
    """Of the API processes, the worker and beat, but not of Postgres."""
    parents = [psutil.Process(process.pid) for process in deployment.processes]
    family = [each for parent in parents for each in (parent, *parent.children(recursive=True))]
    return sum(sum(each.cpu_times()[:2]) for each in family)


if __name__ == "__main__":
    with Postgres(fsync=True) as database:
        uvloop.run(_run(database, _one_guests_bots))
