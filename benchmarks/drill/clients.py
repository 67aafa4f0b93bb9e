"""Clients that play on through faults, by retrying each request with its key."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.drill.evidence import Evidence, Heard, Move
from benchmarks.drill.streams import follow
from benchmarks.tables import Table
from benchmarks.wire import DROPPED, Answer, Link
from tests.support.push_service import PushService

# A port and its host.
Address = tuple[int, str]

DROP_SHARE = 0.02
HANG_SECONDS = 30
GIVE_UP_SECONDS = 120
MOST_SURPRISES = 200
# The shortest that a game may have.
LIMIT_SECONDS = 60
PASSWORD = "a long secret phrase"


class Refused(Exception):
    pass


class Pair:
    """Two players who play each other, a bot, or nobody, one game after another."""

    sides = "ab"
    # Whether it follows the stream of each game that it plays.
    streaming = False
    # Whether it bids up to all the dice before it calls, which makes games twice as long.
    bold = False

    def __init__(
        self,
        number: int,
        doors: Sequence[Address],
        chance: Random,
        evidence: Evidence,
        think: float,
    ):
        self._think = think
        self._number, self._doors, self._chance, self._evidence = number, doors, chance, evidence
        self._link = Link(*doors[number % len(doors)])
        self._following: set[asyncio.Task[None]] = set()
        # Games that were still on when collected, each with a player's token.
        self._unended: list[tuple[str, str]] = []
        self.tokens: dict[str, str] = {}

    async def sign_up(self) -> None:
        for side in self.sides:
            account = {"username": f"pair{self._number}{side}", "password": PASSWORD}
            welcome = await self._link.call("POST", "/players", body=account)
            self.tokens[welcome["player"]["id"]] = welcome["token"]

    async def add_webhook(self, receiver: str) -> None:
        *_, (player, token) = self.tokens.items()
        await self._link.call("POST", "/me/webhooks", token, {"url": receiver})
        self._evidence.with_webhooks.add(player)

    async def subscribe(self, service: PushService) -> None:
        """The first player, who never polls a game and so is never looking at one."""
        player, token = next(iter(self.tokens.items()))
        browser = service.browser((await self._link.call("GET", "/push-key"))["public_key"])
        await self._link.call("POST", "/me/push-subscriptions", token, browser.to_json())
        self._evidence.pushes[player] = browser.pushes

    async def leave_games_to_their_limit(self, enough: asyncio.Event, every: float) -> None:
        """Each has one bid, and then only called time can end it."""
        while not enough.is_set():
            view = await self._deal({"turn_seconds": 3600, "game_seconds": LIMIT_SECONDS})
            self._evidence.limited.add(view["id"])
            await self._move(self._table(view))
            with suppress(TimeoutError):
                await asyncio.wait_for(enough.wait(), every)

    async def play_until(self, enough: asyncio.Event) -> None:
        ways = [self._quick_match, self._against_a_bot, self._abandon]
        way = ways[self._number % len(ways)]
        while not enough.is_set():
            with self._noting_refusals():
                await way()
            way = self._chance.choices(ways, weights=[8, 2, 1])[0]

    @contextmanager
    def _noting_refusals(self) -> Iterator[None]:
        """A refusal fails the drill, but a long one has more to show if it goes on."""
        try:
            yield
        except Refused as refusal:
            self._evidence.surprises.append(str(refusal))
            if len(self._evidence.surprises) > MOST_SURPRISES:
                raise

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
        await self._deal({"turn_seconds": 2})

    async def _deal(self, clock: dict[str, int], rules: Any = None) -> Any:
        host, *others = self.tokens.values()
        setup = {"clock": clock, "rules": rules or {}, "max_seats": len(self.tokens)}
        view = await self.call("POST", "/games", host, setup)
        self._evidence.made.add(view["id"])
        joining = {"invite_code": view["invite_code"]}
        for other in others:
            view = await self.call("POST", f"/games/{view['id']}/join", other, joining)
        return view

    def _table(self, view: Any) -> Table:
        return Table([self.tokens.get(seat["player"]["id"], "") for seat in view["seats"]], view)

    async def _move(self, table: Table) -> None:
        move, seat = table.next_move(), table.view["turn"]["seat"]
        if self.bold and move["type"] == "call":
            standing = table.view["round"]["bids"][-1]
            if standing["quantity"] < table.view["round"]["dice_in_play"]:
                move.update(type="bid", quantity=standing["quantity"] + 1, face=standing["face"])
        table.view = await self.call("POST", f"{table.path}/moves", table.mover, move)
        self._evidence.acknowledged.append(Move(table.view["id"], seat=seat, **move))

    async def _finish(self, view: Any) -> None:
        table = self._table(view)
        self._evidence.made.add(view["id"])
        token = next(filter(None, table.tokens))
        if self.streaming:
            self._follow(view["id"])
        while table.active:
            if table.mover:
                await asyncio.sleep(self._think)
                await self._move(table)
            else:
                poll = f"{table.path}/events?after={table.view['version']}&wait=5"
                await self.call("GET", poll, token)
                table.view = await self.call("GET", table.path, token)

    def _follow(self, game: str) -> None:
        """As the last player, since the first would get no push while looking."""
        *_, token = self.tokens.values()
        self._evidence.streams[game] = Heard()
        task = asyncio.create_task(follow(game, token, self._connect, self._evidence))
        self._following.add(task)
        task.add_done_callback(self._following.discard)

    def _connect(self) -> Link:
        return Link(*self._chance.choice(self._doors))

    async def call(
        self, method: str, path: str, token: str, body: Any = None, *, allow: Sequence[int] = ()
    ) -> Any:
        """Raise any refusal whose status is not among those to `allow`."""
        key = uuid4().hex
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while (answer := await self._attempt(method, path, token, body, key)) is None:
                self._link.close()
                self._link = self._connect()
        if answer.status >= 300 and answer.status not in allow:
            raise Refused(f"{method} {path} was refused: {answer.body}")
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

    async def collect_games(self) -> None:
        """Fetch what the server now says of this pair's games."""
        exports = self._evidence.exports
        for token in self.tokens.values():
            for game in await self._everything("/me/games?limit=200", token):
                if game["id"] not in exports:
                    exports[game["id"]] = None
                    if game["ended_at"]:
                        await self._export(game["id"], token)
                    else:
                        self._unended.append((game["id"], token))

    async def collect_latecomers(self) -> None:
        for game, token in list(self._unended):
            if (await self.call("GET", f"/games/{game}", token))["ended_at"]:
                await self._export(game, token)
                self._unended.remove((game, token))

    async def _export(self, game: str, token: str) -> None:
        self._evidence.exports[game] = await self.call("GET", f"/games/{game}/export", token)

    async def collect_ratings(self) -> None:
        for player, token in self.tokens.items():
            steps = await self._everything(f"/players/{player}/ratings?limit=200", token)
            self._evidence.ratings.update((step["game_id"], player) for step in steps)

    async def _everything(self, path: str | None, token: str) -> list[Any]:
        results = []
        while path:
            page = await self.call("GET", path.rpartition("/api/v1")[2], token)
            results, path = results + page["results"], page["next"]
        return results

    def close(self) -> None:
        for task in self._following:
            task.cancel()
        self._link.close()
