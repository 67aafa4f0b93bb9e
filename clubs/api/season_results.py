"""The season table, and the files that leave the app: a spreadsheet and calendars."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.seasons import SeasonEndpoint
from clubs.selectors import access, season_calendars, seasons
from clubs.selectors.season_shapes import SeasonRow
from clubs.selectors.season_spreadsheet import table_csv
from clubs.selectors.season_table import Table
from liarsdice_server import timekeeping
from liarsdice_server.http.addresses import base_url
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.paging import Cursors, Page, PageQuery
from liarsdice_server.http.scopes import READ
from players.authentication import viewer

# A club's calendar has its latest seasons, less those that ended longer ago than this.
SEASONS_IN_A_CALENDAR, KEPT_IN_A_CALENDAR = 20, timedelta(days=366)


class SeasonTableQuery(PageQuery):
    with_player: UUID | None = Field(
        None, description="Adds this player's row to the first page, wherever they rank."
    )


class CalendarQuery(Input):
    key: Text = Field("", max_length=200, description="From a season's `you.calendar_url`.")


def _file(content: bytes, media_type: str, name: str, ending: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name) or 'season'}{ending}")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, f"{media_type}; charset=utf-8", headers=headers)


class SeasonStandings(SeasonEndpoint):
    @Operation(
        "listSeasonStandings",
        "The season table, best first, with any evening that is being played",
        Page[SeasonRow],
        READ,
        public=True,
    )
    def get(self, request: Request, season_id: UUID, query: SeasonTableQuery) -> Response:
        """Place p of the n people who played an evening scores 100 (n + 1 - p) / (n + 1). A tie in
        the table goes to the better best evening, then the better second best, and so on. Pages go
        by position, so for the whole table at one moment, take the CSV."""
        table = Table(seasons.visible(season_id, viewer(request)))
        cursors = Cursors(request, f"season:{season_id}")
        start = cursors.read(query) or 0
        end = start + query.limit
        shown = table.ranking[start:end]
        extra = table.place_of(query.with_player) if query.with_player else None
        if extra and not start and extra not in shown:
            shown.append(extra)
        following = cursors.link(end) if end < len(table.ranking) else None
        return Response({"results": table.rows(shown), "next": following})


class SeasonStandingsFile(SeasonEndpoint):
    @Operation(
        "downloadSeasonStandings",
        "The season table, for a spreadsheet",
        str,
        READ,
        public=True,
        media_type="text/csv",
    )
    def get(self, request: Request, season_id: UUID) -> HttpResponse:
        """A name that would be read as a formula, a number or a date has an apostrophe in front."""
        season = seasons.visible(season_id, viewer(request))
        return _file(table_csv(season), "text/csv", season.title, "-standings.csv")


class SeasonCalendar(SeasonEndpoint):
    @Operation(
        "getSeasonCalendar",
        "A season's dates, for a calendar app to subscribe to",
        str,
        READ,
        public=True,
        media_type="text/calendar",
    )
    def get(self, request: Request, season_id: UUID, query: CalendarQuery) -> HttpResponse:
        """A member's `key` stands in for a token, until they leave the club."""
        season = seasons.find(season_id)
        if not season_calendars.opens(query.key, season.club_id):
            seasons.visible(season_id, viewer(request))
        dates = season_calendars.dates(season.title, [season], base_url(request))
        return _file(dates, "text/calendar", season.title, ".ics")


class ClubCalendar(SeasonEndpoint):
    @Operation(
        "getClubCalendar",
        "The dates of a club's seasons, for a calendar app to subscribe to",
        str,
        READ,
        public=True,
        errors=("forbidden",),
        media_type="text/calendar",
    )
    def get(self, request: Request, club_id: UUID, query: CalendarQuery) -> HttpResponse:
        """A member's `key` stands in for a token, until they leave the club."""
        club = access.find(club_id)
        if not season_calendars.opens(query.key, club_id):
            access.require_inside(club, viewer(request))
        recent = seasons.of_club(club).exclude(ended_at__lt=timekeeping.now() - KEPT_IN_A_CALENDAR)
        dates = season_calendars.dates(
            club.title, recent[:SEASONS_IN_A_CALENDAR], base_url(request)
        )
        return _file(dates, "text/calendar", club.title, ".ics")
