"""What is played in a club: its tables, its tournaments and their winners."""

from functools import partial
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api import club_requests
from clubs.api.club_requests import ClubEndpoint
from clubs.selectors import views
from clubs.selectors.shapes import ClubWin
from games.api.games import StatusQuery
from games.selectors import listings
from games.selectors.shapes import GameSummary
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import READ
from players.authentication import caller
from tournaments.api.events import TournamentsQuery, page_of_tournaments
from tournaments.selectors.shapes import TournamentSummary


class ClubGames(ClubEndpoint):
    @Operation(
        "listClubGames",
        "Its games, newest first; with `status=waiting`, its open tables",
        Page[GameSummary],
        READ,
        errors=("forbidden",),
        admit=club_requests.member,
    )
    def get(self, request: Request, club_id: UUID, query: StatusQuery) -> Response:
        games = views.tables(club_requests.member(request, club_id), query.status)
        show = partial(listings.summary, viewer=caller(request))
        return Response(page(request, query, games, show))


class ClubTournaments(ClubEndpoint):
    @Operation(
        "listClubTournaments",
        "Its tournaments, newest first",
        Page[TournamentSummary],
        READ,
        errors=("forbidden",),
        admit=club_requests.member,
    )
    def get(self, request: Request, club_id: UUID, query: TournamentsQuery) -> Response:
        club = club_requests.member(request, club_id)
        return page_of_tournaments(request, query, views.tournaments(club, caller(request)))


class ClubWinners(ClubEndpoint):
    @Operation(
        "listClubWinners",
        "Who won its tournaments, latest first",
        Page[ClubWin],
        READ,
        public=True,
        errors=("forbidden",),
        admit=club_requests.inside,
    )
    def get(self, request: Request, club_id: UUID, query: PageQuery) -> Response:
        wins = views.wins(club_requests.inside(request, club_id).id)
        return Response(page(request, query, wins, views.win_card))
