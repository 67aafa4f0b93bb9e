"""Standings, rounds, and a player's past tournaments."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import because
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import Line, Number
from liarsdice_server.http.paging import Cursors, Page, PageQuery, page
from liarsdice_server.http.scopes import READ
from liarsdice_server.problems import Problem
from players.authentication import viewer
from players.models import Kind, Player
from tournaments.api import tournament_requests
from tournaments.api.tournament_requests import TournamentEndpoint, TournamentQuery
from tournaments.models import MAX_PLAYERS
from tournaments.selectors import results, spreadsheet
from tournaments.selectors.shapes import StandingsRow, TournamentResult, TournamentRound

# A page of rounds ends early rather than hold many more seats than this.
SEATS_IN_A_PAGE = 2000


class TournamentPageQuery(TournamentQuery, PageQuery):
    pass


class StandingsQuery(TournamentPageQuery):
    from_rank: Number = Field(1, ge=1, description="Leaves out those ranked higher.")
    search: Line | None = Field(None, max_length=100, description="Only names that contain this.")
    with_player: UUID | None = Field(
        None, description="Adds this player's row to the first page, wherever they rank."
    )


class RoundsQuery(TournamentPageQuery):
    number: Number | None = Field(None, ge=1, description="Only this round.")
    from_table: Number = Field(1, ge=1, le=MAX_PLAYERS, description="By number.")
    to_table: Number = Field(
        MAX_PLAYERS, ge=1, le=MAX_PLAYERS, description="The last to be listed."
    )


class Standings(TournamentEndpoint):
    @Operation(
        "listStandings",
        "The standings, best first; before the start, the entrants",
        Page[StandingsRow],
        READ,
        public=True,
    )
    def get(self, request: Request, tournament_id: UUID, query: StandingsQuery) -> Response:
        """Each page holds the best of those not yet shown, so none is lost or repeated when a
        result comes in between pages."""
        tournament = tournament_requests.visible(request, tournament_id, query)
        cursors = Cursors(request, f"standings:{tournament.id}")
        # One bit for each entrant.
        shown = int(cursors.read(query) or "0", 16)
        rest = [each for each in results.ranking(tournament) if not shown >> each.record.number & 1]
        wanted = [each.record.number for each in rest if each.rank >= query.from_rank]
        if query.search is not None:
            named = results.numbers_named(tournament, query.search)
            wanted = [number for number in wanted if number in named]
        chosen = set(wanted[: query.limit])
        if query.with_player is not None:
            entry = tournament.entrants.filter(player=query.with_player)
            chosen.update(entry.values_list("number", flat=True))
        ranked = [each for each in rest if each.record.number in chosen]
        shown |= sum(1 << each.record.number for each in ranked)
        following = None if chosen.issuperset(wanted) else cursors.link(f"{shown:x}")
        return Response({"results": results.standings_rows(tournament, ranked), "next": following})


class StandingsFile(TournamentEndpoint):
    @Operation(
        "downloadStandings",
        "The standings, for a spreadsheet",
        str,
        READ,
        public=True,
        media_type="text/csv",
    )
    def get(self, request: Request, tournament_id: UUID, query: TournamentQuery) -> HttpResponse:
        """A name that would be read as a formula, a number or a date has an apostrophe in front."""
        tournament = tournament_requests.visible(request, tournament_id, query)
        rows = results.standings_rows(tournament, results.ranking(tournament))
        name = f"{slugify(tournament.name) or 'tournament'}-standings.csv"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        file = spreadsheet.standings_csv(rows, results.players_who_played(tournament))
        return HttpResponse(file, "text/csv; charset=utf-8", headers=headers)


class Rounds(TournamentEndpoint):
    @Operation(
        "listTournamentRounds",
        "The rounds that have started, each with its tables",
        Page[TournamentRound],
        READ,
        public=True,
    )
    def get(self, request: Request, tournament_id: UUID, query: RoundsQuery) -> Response:
        tournament = tournament_requests.visible(request, tournament_id, query)
        cursors = Cursors(request, f"rounds:{tournament.id}")
        started = range((cursors.read(query) or 0) + 1, tournament.round + 1)
        rest = [number for number in started if query.number in (None, number)]
        fitting = SEATS_IN_A_PAGE // max(tournament.entrants.count(), 1)
        numbers = rest[: min(query.limit, max(fitting, 1))]
        following = cursors.link(numbers[-1]) if len(rest) > len(numbers) else None
        listed = results.rounds(tournament, numbers, (query.from_table, query.to_table))
        return Response({"results": listed, "next": following})


class PlayerTournaments(TournamentEndpoint):
    @Operation(
        "listPlayerTournaments",
        "A player's results, in the tournaments that you may see",
        Page[TournamentResult],
        READ,
        public=True,
    )
    def get(self, request: Request, player_id: UUID, query: PageQuery) -> Response:
        player = Player.objects.filter(id=player_id).exclude(kind=Kind.DELETED).first()
        if player is None:
            raise Problem("not_found", because("no_such_player", "There is no such player."))
        rows = results.finished_by(player, viewer(request))
        return Response(page(request, query, rows, results.result_card))
