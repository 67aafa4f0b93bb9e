"""Clients that play on through faults, by retrying each request with its key."""

import asyncio
from collections.abc import Sequence
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.drill.evidence import Evidence, Move
from benchmarks.tables import Table
from benchmarks.wire import DROPPED, Answer, Link

DROP_SHARE = 0.02
HANG_SECONDS = 30
GIVE_UP_SECONDS = 120
PASSWORD = "a long secret phrase"


class Pair:
    """Two players who play each other, a bot, or nobody, one game after another."""

    def __init__(self, number: int, ports: Sequence[int], chance: Random, evidence: Evidence):
        self._number, self._ports, self._chance, self._evidence = number, ports, chance, evidence
        self._link = Link(ports[number % len(ports)])
        self.tokens: dict[str, str] = {}

    async def sign_up(self, receiver: str) -> None:
        for side in "ab":
            account = {"username": f"pair{self._number}{side}", "password": PASSWORD}
            welcome = await self._link.call("POST", "/players", body=account)
            self.tokens[welcome["player"]["id"]] = welcome["token"]
        await self._link.call("POST", "/me/webhooks", welcome["token"], {"url": receiver})
        self._evidence.with_webhooks.add(welcome["player"]["id"])

    async def play_until(self, enough: asyncio.Event) -> None:
        ways = [self._quick_match, self._against_a_bot, self._abandon]
        way = ways[self._number % len(ways)]
        while not enough.is_set():
            await way()
            way = self._chance.choices(ways, weights=[8, 2, 1])[0]

    async def _quick_match(self) -> None:
        # A clock of its own keeps this pair's tickets apart from everyone else's.
        pool = {"turn_seconds": 3600 + self._number}
        for token in self.tokens.values():
            ticket = await self.call("POST", "/matchmaking", token, pool)
        while not ticket["game"]:
            ticket = await self.call("GET", f"/matchmaking/{ticket['id']}?wait=5", token)
        await self._finish(await self.call("GET", f"/games/{ticket['game']}", token))

    async def _against_a_bot(self) -> None:
        *_, token = self.tokens.values()
        view = await self.call("POST", "/games", token, {"rules": {"dice": 3}})
        await self._finish(await self.call("POST", f"/games/{view['id']}/bots", token))

    async def _abandon(self) -> None:
        """Nobody moves, so only timeouts can end it."""
        host, other = self.tokens.values()
        view = await self.call("POST", "/games", host, {"clock": {"turn_seconds": 2}})
        joining = {"invite_code": view["invite_code"]}
        await self.call("POST", f"/games/{view['id']}/join", other, joining)
        self._evidence.made.add(view["id"])

    async def _finish(self, view: Any) -> None:
        table = Table([self.tokens.get(seat["player"]["id"], "") for seat in view["seats"]], view)
        self._evidence.made.add(view["id"])
        while table.active:
            if table.mover:
                move, seat = table.next_move(), table.view["turn"]["seat"]
                table.view = await self.call("POST", f"{table.path}/moves", table.mover, move)
                self._evidence.acknowledged.append(Move(view["id"], seat=seat, **move))
            else:
                poll = f"{table.path}/events?after={table.view['version']}&wait=5"
                await self.call("GET", poll, table.tokens[0])
                table.view = await self.call("GET", table.path, table.tokens[0])

    async def call(self, method: str, path: str, token: str, body: Any = None) -> Any:
        key = uuid4().hex
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while (answer := await self._attempt(method, path, token, body, key)) is None:
                self._link.close()
                self._link = Link(self._chance.choice(self._ports))
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path} was refused: {answer.body}")
        return answer.body

    async def _attempt(self, method: str, path: str, *request: Any) -> Answer | None:
        evidence = self._evidence
        try:
            async with asyncio.timeout(HANG_SECONDS):
                await self._link.send(method, path, *request)
                if method == "POST" and self._chance.random() < DROP_SHARE:
                    # Sometimes the retry races the first request, and sometimes it comes after.
                    await asyncio.sleep(self._chance.choice([0.001, 0.1]))
                    evidence.dropped_answers += 1
                    return None
                answer = await self._link.answer()
        except TimeoutError:
            evidence.surprises.append(f"{method} {path} hung")
            return None
        except DROPPED:
            await asyncio.sleep(0.1)
            return None
        evidence.statuses[answer.status] += 1
        if answer.status < 500:
            return answer
        if answer.status != 503 or b"retry-after" not in answer.head.lower():
            evidence.surprises.append(f"{method} {path} got {answer.status}: {answer.body}")
        await asyncio.sleep(0.2)
        return None

    async def collect(self) -> None:
        """Fetch what the server now says of this pair's games and ratings."""
        for player, token in self.tokens.items():
            for game in await self._everything("/me/games", token):
                if not self._evidence.exports.get(game["id"]):
                    path, over = f"/games/{game['id']}/export", game["ended_at"]
                    self._evidence.exports[game["id"]] = over and await self.call(
                        "GET", path, token
                    )
            steps = await self._everything(f"/players/{player}/ratings", token)
            self._evidence.ratings.update((step["game_id"], player) for step in steps)

    async def _everything(self, path: str | None, token: str) -> list[Any]:
        results = []
        while path:
            page = await self.call("GET", path.rpartition("/api/v1")[2], token)
            results, path = results + page["results"], page["next"]
        return results

    def close(self) -> None:
        self._link.close()
