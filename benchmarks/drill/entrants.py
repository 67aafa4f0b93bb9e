"""Clients that hold one tournament after another, through the same faults."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import cycle
from typing import Any

from benchmarks.drill.clients import GIVE_UP_SECONDS, Pair
from benchmarks.drill.evidence import Held
from benchmarks.tables import Table

PLAN = {"name": "Drill", "table_size": 3, "rules": {"dice": 1}, "break_seconds": 0}
FORMATS = ({"format": "swiss", "rounds": 2}, {"format": "knockout"})


class Entrants(Pair):
    """Five players and a bot. The first player is also the organiser."""

    sides = "abcde"
    # While another thread wants a pause: where to tell it which game is on.
    _pause: Future[str] | None = None

    @contextmanager
    def paused_in_a_game(self) -> Iterator[str]:
        """For another thread. Gives a game whose stream is open, and whose next move waits."""
        self._pause = Future()
        try:
            yield self._pause.result(GIVE_UP_SECONDS)
        finally:
            self._pause = None

    async def _move(self, table: Table) -> None:
        if pause := self._pause:
            # Until the stream has caught up, it may be between connections.
            heard = self._evidence.streams[table.view["id"]]
            while self._pause is pause:
                if len(heard.events) >= table.view["version"] and not pause.done():
                    pause.set_result(table.view["id"])
                await asyncio.sleep(0.02)
        await super()._move(table)

    @property
    def _organiser(self) -> str:
        return next(iter(self.tokens.values()))

    async def play_until(self, enough: asyncio.Event) -> None:
        for chosen in cycle(FORMATS):
            with self._noting_refusals():
                await self._hold(PLAN | chosen | {"clock": {"turn_seconds": 3600}})
            if enough.is_set():
                return

    async def _hold(self, plan: dict[str, Any]) -> None:
        view = await self.call("POST", "/tournaments", self._organiser, plan)
        path, joining = f"/tournaments/{view['id']}", {"invite_code": view["invite_code"]}
        for token in self.tokens.values():
            await self.call("POST", f"{path}/join", token, joining)
        await self.call("POST", f"{path}/bots", self._organiser, {"level": "easy"})
        await self._run(path)

    async def _run(self, path: str) -> None:
        """Start a tournament, play all its games, and note how it ended."""
        await self.call("POST", f"{path}/start", self._organiser)
        played = 0
        while (view := await self._after_round(path, played))["round"] > played:
            played += 1
            (drawn,) = await self._everything(f"{path}/rounds?number={played}", self._organiser)
            for table in drawn["tables"]:
                game = f"/games/{table['game_id']}"
                await self._finish(await self.call("GET", game, self._organiser))
        rounds = await self._everything(f"{path}/rounds", self._organiser)
        standings = await self._everything(f"{path}/standings", self._organiser)
        self._evidence.tournaments.append(Held(view, rounds, standings))

    async def _after_round(self, path: str, played: int) -> Any:
        return await self._once(path, lambda view: view["round"] > played or view["ended_at"])

    async def _once(self, path: str, moved_on: Callable[[Any], object]) -> Any:
        """Its view once it has moved on, or once there is no hope that it will."""
        for _ in range(4 * GIVE_UP_SECONDS):
            view = await self.call("GET", path, self._organiser)
            if moved_on(view):
                break
            await asyncio.sleep(0.25)
        return view
