"""Clients that found a club, play its season and change its owner, while an outsider knocks."""

import asyncio
from datetime import UTC, datetime, timedelta
from typing import Any

from benchmarks.drill.clients import Pair
from benchmarks.drill.entrants import Entrants
from benchmarks.drill.evidence import ClubRecord

CLUB = {"name": "Drill", "rules": {"dice": 1}, "clock": {"turn_seconds": 3600}}
# Two are made with the season, so the third is made later: by the sweep or by a reader.
EVENINGS, BEST = 3, 2
EVENING = {"format": "swiss", "rounds": 1, "table_size": 4, "break_seconds": 0}
# Also what a repeat gets, once the first request has taken away the right to make it.
TURNED_AWAY = (403, 404)


class League(Entrants):
    """Four members and an outsider. After the first evening, an owner steps down and leaves."""

    _record: ClubRecord
    _owner: str
    # As the clients know it, from what they asked for.
    _members: list[str]

    @property
    def _organiser(self) -> str:
        return self.tokens[self._owner]

    @property
    def _path(self) -> str:
        return f"/clubs/{self._record.id}"

    async def play_until(self, enough: asyncio.Event) -> None:
        self._enough = enough
        while not enough.is_set():
            with self._noting_refusals():
                await self._found_a_club()
                await self._play_a_season()
                # Nobody may own more than a few.
                await self.call("DELETE", self._path, self._organiser, allow=TURNED_AWAY)

    async def _found_a_club(self) -> None:
        *self._members, _ = self.tokens
        self._owner, *others = self._members
        view = await self.call("POST", "/clubs", self._organiser, CLUB)
        self._record, joining = ClubRecord(view["id"]), {"invite_code": view["invite_code"]}
        self._evidence.clubs.append(self._record)
        for player in others:
            await self.call("POST", f"{self._path}/join", self.tokens[player], joining)
        await self._read_the_roster()

    async def _play_a_season(self) -> None:
        # Far enough off that no wrong clock reaches it. The owner starts each evening early.
        first_at = f"{datetime.now(UTC) + timedelta(days=7):%F %R}"
        plan = {"name": "Drill", "first_at": first_at, "time_zone": "UTC", "every_days": 1}
        plan |= {"events": EVENINGS, "best": BEST, "tournament": EVENING}
        season = await self.call("POST", f"{self._path}/seasons", self._organiser, plan)
        path = f"/seasons/{season['id']}"
        for index in range(EVENINGS):
            if self._enough.is_set():
                self._think = 0
            season = await self._once(
                path, lambda view, n=index: view["events"][n]["tournament_id"]
            )
            if tournament := season["events"][index]["tournament_id"]:
                await self._play_an_evening(tournament)
            if index == 0:
                await self._change_owners()
                await self._play_at_a_table()
        record = self._record
        record.season = await self._once(path, lambda view: view["ended_at"])
        record.table = await self._everything(f"{path}/standings", self._organiser)
        record.tournaments = await self._everything(f"{self._path}/tournaments", self._organiser)
        await self._read_the_roster()

    async def _play_an_evening(self, tournament: str) -> None:
        path = f"/tournaments/{tournament}"
        await self._let_outsiders_try(path, await self.call("GET", path, self._organiser))
        for player in self._members:
            await self.call("POST", f"{path}/join", self.tokens[player])
        await self._run(path)

    async def _play_at_a_table(self) -> None:
        setup = {"club": self._record.id, "max_seats": 2}
        view = await self.call("POST", "/games", self._organiser, setup)
        path = f"/games/{view['id']}"
        await self._let_outsiders_try(path, view)
        await self._finish(await self.call("POST", f"{path}/join", self.tokens[self._members[-1]]))

    async def _let_outsiders_try(self, path: str, view: Any) -> None:
        """They have the code, and there is room. The records will show whether one got in."""
        self._record.open_to[view["id"]] = set(self._members)
        joining = {"invite_code": view["invite_code"]} if view["invite_code"] else {}
        for player, token in self.tokens.items():
            if player not in self._members:
                await self.call("POST", f"{path}/join", token, joining, allow=TURNED_AWAY)

    async def _change_owners(self) -> None:
        """Two owners step down at the same moment, which only one may do. That one then leaves."""
        both = self._members[:2]
        await self.call(
            "PUT", f"{self._path}/members/{both[1]}", self._organiser, {"role": "owner"}
        )
        elsewhere = Pair(self._number + 1, self._doors, self._chance, self._evidence, 0)
        try:
            await asyncio.gather(*map(self._step_down, (self, elsewhere), both))
        finally:
            elsewhere.close()
        roles = await self._read_the_roster()
        leaver, self._owner = sorted(both, key=lambda player: roles.get(player) == "owner")
        await self.call("POST", f"{self._path}/leave", self.tokens[leaver], allow=TURNED_AWAY)
        self._members.remove(leaver)

    async def _step_down(self, client: Pair, player: str) -> None:
        path, token = f"{self._path}/members/{player}", self.tokens[player]
        await client.call("PUT", path, token, {"role": "member"}, allow=TURNED_AWAY)

    async def _read_the_roster(self) -> dict[str, str]:
        rows = await self._everything(f"{self._path}/members", self._organiser)
        roles = {row["player"]["id"]: row["role"] for row in rows}
        self._record.rosters.append((set(self._members), roles))
        return roles
