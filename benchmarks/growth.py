"""Whether anything costs more late in a game, or with more games stored."""

import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from benchmarks.admin import time_pages
from benchmarks.copies import age_games, copy_game
from benchmarks.rig import full_set_up, report
from benchmarks.stored_games import store_games
from benchmarks.tables import Table, deal, guests, lay_tables, play
from benchmarks.wire import Link
from tests.support.services import Postgres

LATE_TURN = 200
SAMPLES = 60
STORED = (10_000, 100_000)
OWN_GAMES = 30
SHORTEST_PAGE = 20
HISTORIES = (100, 10_000)


async def measure(postgres: Postgres) -> None:
    await _late_in_a_game(postgres)
    await _with_a_longer_history(postgres)
    await _with_more_games(postgres)


async def _late_in_a_game(postgres: Postgres) -> None:
    """Eight-seat games, since smaller ones may not last 200 turns."""
    with full_set_up(postgres) as deployment:
        port = deployment.serve().port
        tables, link = await lay_tables(port, 2 * SAMPLES, seats=8), Link(port)
        early, late = tables[:SAMPLES], tables[SAMPLES:]
        for table in early:
            await table.move(link)
        for table in late:
            while table.view["turn"]["number"] < LATE_TURN or table.next_move()["type"] != "bid":
                await table.move(link)
        pairs = [(await a.move(link), await b.move(link)) for a, b in zip(early, late, strict=True)]
        link.close()
    first, later = map(median, zip(*pairs, strict=True))
    figure = f"{later:.2f} ms against {first:.2f} ms: {later / first:.2f}×"
    report(f"A bid at turn {LATE_TURN} against turn 2", figure, later / first <= 1.15)


async def _with_a_longer_history(postgres: Postgres) -> None:
    with full_set_up(postgres) as deployment:
        port = deployment.serve().port
        link, readers, copied = Link(port), [], 0
        for games in HISTORIES:
            table = await deal(link, await guests(link, 2), visibility="public")
            await play(port, [table], 1)
            copy_game(deployment, table.view["id"], copied + 1, copied := copied + games)
            readers.append(table.tokens[0])
        age_games(deployment)
        for path in ("/me/games", "/me/stream"):
            pairs = [[await _open(port, path, token) for token in readers] for _ in range(SAMPLES)]
            few, many = map(median, zip(*pairs, strict=True))
            name = f"{path}, {HISTORIES[1]:,} games played against {HISTORIES[0]}"
            report(name, f"{many:.2f} ms against {few:.2f} ms: {many / few:.2f}×")
        link.close()


async def _open(port: int, path: str, token: str) -> float:
    link, began = Link(port), time.perf_counter()
    await link.call("GET", path, token)
    link.close()
    return (time.perf_counter() - began) * 1000


class Visitor:
    """One player with a history of their own, in a database of a given size."""

    def __init__(self, port: int) -> None:
        self._port, self.ms = port, defaultdict(list)

    async def arrive(self) -> None:
        link = self._link = Link(self._port)
        self._tokens = await guests(link, 2)
        await play(self._port, [await deal(link, self._tokens) for _ in range(OWN_GAMES)], 1)
        self._tables: list[Table] = await lay_tables(self._port, SAMPLES)

    async def visit(self) -> None:
        table = self._tables.pop()
        self.ms["Move"].append(await table.move(self._link))
        for name, path, token in (
            ("View", table.path, table.mover),
            ("/me/games", "/me/games", self._tokens[0]),
            ("Lobby", f"/games?status=waiting&limit={SHORTEST_PAGE}", self._tokens[0]),
            ("Leaderboard", "/leaderboard", self._tokens[0]),
        ):
            began = time.perf_counter()
            answer = await self._link.call("GET", path, token)
            self.ms[name].append((time.perf_counter() - began) * 1000)
            if name != "View" and len(answer["results"]) < SHORTEST_PAGE:
                raise RuntimeError(f"{path} lists too little for its time to be compared")


async def _with_more_games(postgres: Postgres) -> None:
    with ExitStack() as stack:
        deployments = [stack.enter_context(full_set_up(postgres)) for _ in STORED]
        for deployment, games in zip(deployments, STORED, strict=True):
            store_games(deployment.database_url, games)
        small, large = visitors = [Visitor(deployment.serve().port) for deployment in deployments]
        for visitor in visitors:
            await visitor.arrive()
        for _ in range(SAMPLES):
            for visitor in visitors:
                await visitor.visit()
        slowest = time_pages(deployments[1].database_url)
    report(
        f"Slowest load of an admin page, {STORED[1]:,} games", f"{slowest:.0f} ms", slowest < 500
    )
    for name in small.ms:
        few, many = median(small.ms[name]), median(large.ms[name])
        figure = f"{many:.2f} ms against {few:.2f} ms: {many / few:.2f}×"
        report(f"{name}, {STORED[1]:,} games against {STORED[0]:,}", figure, many / few <= 1.3)
