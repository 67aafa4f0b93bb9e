"""A tournament's finished games in one download."""

from uuid import UUID

from django.db.models import F
from django.http import HttpResponse
from django.utils.text import slugify
from pydantic import Field
from rest_framework.request import Request

from games.api.exports import download
from games.models import Visibility
from games.selectors import listings
from games.selectors.shapes import GameExport
from languages.messages import because
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import DateOrMoment
from liarsdice_server.http.scopes import READ
from liarsdice_server.http.waiting import NDJSON
from liarsdice_server.problems import Problem
from players.authentication import viewer
from players.models import Player
from tournaments.api import tournament_requests
from tournaments.api.tournament_requests import TournamentEndpoint, TournamentQuery
from tournaments.selectors import access


class ExportsQuery(TournamentQuery):
    ended_after: DateOrMoment | None = Field(
        None, description="To carry on from a line's `ended_at`."
    )


class TournamentExports(TournamentEndpoint):
    @Operation(
        "exportTournamentGames",
        "Its finished games, one export to a line, from the first to end",
        GameExport,
        READ,
        public=True,
        errors=("forbidden",),
        media_type=NDJSON,
    )
    def get(self, request: Request, tournament_id: UUID, query: ExportsQuery) -> HttpResponse:
        """As with its tables, a private tournament's are for its organiser and entrants."""
        tournament = tournament_requests.visible(request, tournament_id, query)

        def admit(reader: Player | None) -> None:
            public = tournament.visibility == Visibility.PUBLIC
            if not (public or (reader and access.belongs_to(tournament.id, reader))):
                raise Problem(
                    "forbidden",
                    because(
                        "tournament_games_private",
                        "Only its organiser and entrants can see its games.",
                    ),
                )

        admit(viewer(request))
        games = listings.listed().filter(pairing__tournament=tournament)
        if query.ended_after is not None:
            games = games.filter(ended_at__gt=query.ended_after)
        name = f"{slugify(tournament.name) or 'tournament'}-games"
        return download(request, games.annotate(until=F("ended_at")), name, admit)
