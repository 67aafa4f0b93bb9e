"""Real, legal games over HTTP, played as the peer's are."""

import asyncio
import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import uuid4

from benchmarks.wire import Link, open_stream, percentile


@dataclass
class Table:
    tokens: list[str]
    view: Any
    # Each seat's, if the players are following the game.
    streams: list[Link] = field(default_factory=list)
    moves_made: int = 0

    @property
    def path(self) -> str:
        return f"/games/{self.view['id']}"

    @property
    def active(self) -> bool:
        return bool(self.view["status"] == "active")

    @property
    def mover(self) -> str:
        return self.tokens[self.view["turn"]["seat"]]

    def next_move(self) -> dict[str, Any]:
        """Open on one four, raise by one until past a third of the dice, and then call."""
        current, turn = self.view["round"], self.view["turn"]["number"]
        standing = current["bids"][-1] if current["bids"] else {"quantity": 0, "face": 4}
        quantity = standing["quantity"] + 1
        if quantity > current["dice_in_play"] // 3 + 1:
            return {"type": "call", "turn": turn}
        return {"type": "bid", "quantity": quantity, "face": standing["face"], "turn": turn}

    async def follow(self, port: int) -> None:
        path = f"{self.path}/stream?after={self.view['version']}"
        self.streams = [await open_stream(port, path, token) for token in self.tokens]

    async def hear(self) -> None:
        """Wait until every stream has told of the last move."""
        for stream in self.streams:
            await stream.reader.readuntil(b"id: %d\n" % self.view["version"])

    async def move(self, link: Link) -> float:
        """Make the next move, and give the milliseconds until it was accepted."""
        path, move, sent_at = f"{self.path}/moves", self.next_move(), time.perf_counter()
        self.view = await link.call("POST", path, self.mover, move, uuid4().hex)
        self.moves_made += 1
        return (time.perf_counter() - sent_at) * 1000


@dataclass
class Run:
    ms: list[float] = field(default_factory=list)
    seconds: float = 0
    over: bool = False

    @property
    def rate(self) -> float:
        return len(self.ms) / self.seconds

    @property
    def p99(self) -> float:
        return percentile(self.ms, 0.99)


async def guests(link: Link, count: int) -> list[str]:
    return [(await link.call("POST", "/guests"))["token"] for _ in range(count)]


async def deal(link: Link, tokens: list[str], **setup: Any) -> Table:
    view = await link.call("POST", "/games", tokens[0], {"max_seats": len(tokens), **setup})
    path, joining = f"/games/{view['id']}/join", {"invite_code": view["invite_code"]}
    for token in tokens[1:]:
        view = await link.call("POST", path, token, joining)
    return Table(tokens, view)


async def lay_tables(port: int, games: int, seats: int = 2) -> list[Table]:
    """Dealt games, each with players of its own."""
    tables: list[Table] = []

    async def lay(count: int) -> None:
        link = Link(port)
        for _ in range(count):
            tables.append(await deal(link, await guests(link, seats)))
        link.close()

    await asyncio.gather(*(lay(len(range(start, games, 4))) for start in range(4)))
    return tables


async def play(port: int, tables: list[Table], clients: int, *, links_each: int = 1) -> Run:
    """Each client plays one table after another, with one move in flight.

    With a link for each seat, a game's moves can reach different processes.
    """
    run, waiting, began = Run(), list(tables), time.perf_counter()

    async def client() -> None:
        links = [Link(port) for _ in range(links_each)]
        while waiting:
            table = waiting.pop()
            while table.active and not run.over:
                ms = await table.move(links[table.view["turn"]["seat"] % links_each])
                if not run.over:
                    run.ms.append(ms)
                await table.hear()
        # The clock stops when the first client runs out, so all of it is under full load.
        run.seconds, run.over = run.seconds or time.perf_counter() - began, True
        for link in links:
            link.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    return run


async def timeout_lateness(port: int) -> list[float]:
    """Seconds from each of 40 deadlines to its timeout, by the log's own times."""
    link = Link(port)
    tokens, tables, late = await guests(link, 2), [], []
    for _ in range(40):
        tables.append(await deal(link, tokens, clock={"turn_seconds": 2}))
        await asyncio.sleep(0.07)
    for table in tables:
        poll = f"{table.path}/events?after={table.view['version']}&wait=30"
        log = (await link.call("GET", poll, tokens[0]))["results"]
        missed = next(event for event in log if event["type"] == "turn_missed")
        late.append(seconds_between(table.view["turn"]["deadline"], missed["at"]))
    link.close()
    return late


async def bot_replies(port: int) -> list[float]:
    """Seconds from each of 40 deals to a bot's opening bid, by the log's own times."""
    link, replies = Link(port), []
    tokens = await guests(link, 1)
    while len(replies) < 40:
        path = f"/games/{(await link.call('POST', '/games', tokens[0]))['id']}"
        view = await link.call("POST", f"{path}/bots", tokens[0], {"level": "hard"})
        if view["turn"]["seat"] == 1:
            poll = f"{path}/events?after={view['version']}&wait=5"
            reply = (await link.call("GET", poll, tokens[0]))["results"][0]
            replies.append(seconds_between(view["started_at"], reply["at"]))
    link.close()
    return replies


def seconds_between(earlier: str, later: str) -> float:
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()
