"""Running a club's seasons, and following their tables."""

from datetime import datetime
from typing import Any, Unpack

from liarsdice_client._async.play import PlayRoutes
from liarsdice_client._async.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import NewSeason, SeasonChanges
from liarsdice_client.models import SeasonRow, SeasonSummary, SeasonView, Update


def _as_written(**fields: Any) -> dict[str, Any]:
    """Keep a time with no zone as it is, since it is on the season's clocks and not on ours."""
    return {k: v.isoformat() if isinstance(v, datetime) else v for k, v in fields.items()}


class SeasonRoutes(PlayRoutes):
    async def create_season(
        self,
        club_id: str,
        name: str,
        first_at: datetime | str,
        time_zone: str,
        **plan: Unpack[NewSeason],
    ) -> SeasonView:
        """Make a season. `first_at` is a date and time on the clocks of `time_zone`."""
        body = _as_written(name=name, first_at=first_at, time_zone=time_zone, **plan)
        return await self._api.act(SeasonView, path("clubs", club_id, "seasons"), **body)

    def seasons(self, club_id: str, *, over: bool | None = None) -> Items[SeasonSummary]:
        return self._api.each(SeasonSummary, path("clubs", club_id, "seasons"), over=over)

    async def season(self, season_id: str) -> SeasonView:
        return await self._api.get(SeasonView, path("seasons", season_id))

    async def edit_season(self, season_id: str, **changes: Unpack[SeasonChanges]) -> SeasonView:
        route, body = path("seasons", season_id), _as_written(**changes)
        return await self._api.ask(SeasonView, "PATCH", route, body=body, repeatable=True)

    async def end_season(self, season_id: str) -> SeasonView:
        return await self._api.act(SeasonView, path("seasons", season_id, "end"))

    async def resume_season(self, season_id: str) -> SeasonView:
        return await self._api.act(SeasonView, path("seasons", season_id, "resume"))

    async def add_evening(self, season_id: str, starts_at: datetime | str) -> SeasonView:
        route = path("seasons", season_id, "events")
        return await self._api.act(SeasonView, route, **_as_written(starts_at=starts_at))

    async def move_evening(
        self, season_id: str, number: int, starts_at: datetime | str
    ) -> SeasonView:
        """Move an evening, or put one that was called off back on."""
        route, body = path("seasons", season_id, "events", number), _as_written(starts_at=starts_at)
        return await self._api.ask(SeasonView, "PATCH", route, body=body, repeatable=True)

    async def cancel_evening(self, season_id: str, number: int) -> SeasonView:
        route = path("seasons", season_id, "events", number)
        return await self._api.ask(SeasonView, "DELETE", route, repeatable=True)

    def season_standings(
        self, season_id: str, *, with_player: str | None = None
    ) -> Items[SeasonRow]:
        route = path("seasons", season_id, "standings")
        return self._api.each(SeasonRow, route, with_player=with_player)

    async def season_standings_csv(self, season_id: str) -> bytes:
        return (await self._api.send("GET", path("seasons", season_id, "standings.csv"))).content

    async def season_calendar(self, season_id: str, *, key: str | None = None) -> bytes:
        """Return the season's dates as an iCalendar file."""
        route = path("seasons", season_id, "calendar.ics")
        return (await self._api.send("GET", route, query={"key": key})).content

    async def club_calendar(self, club_id: str, *, key: str | None = None) -> bytes:
        route = path("clubs", club_id, "calendar.ics")
        return (await self._api.send("GET", route, query={"key": key})).content

    def watch_season(self, season_id: str) -> Items[Update]:
        """Yield a view of the season now, and again whenever it or its table has changed."""
        return self._updates(path("seasons", season_id, "stream"))
