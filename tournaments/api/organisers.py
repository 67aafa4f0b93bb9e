"""Naming, listing and removing a tournament's co-organisers."""

from functools import partial
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import Line
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.paging import Page, page
from liarsdice_server.http.scopes import PLAY, READ
from players.selectors import card
from tournaments.api import tournament_requests
from tournaments.api.events import ORGANISER_ERRORS
from tournaments.api.results import TournamentPageQuery
from tournaments.api.tournament_requests import TournamentEndpoint
from tournaments.selectors.shapes import CoOrganiserCard, TournamentView
from tournaments.services import co_organisers


class NewCoOrganiser(Input):
    username: Line = Field(max_length=100)


class Organisers(TournamentEndpoint):
    @Operation(
        "addCoOrganiser",
        "Name a co-organiser, as the organiser",
        TournamentView,
        PLAY,
        example={"username": "bo"},
        errors=(*ORGANISER_ERRORS, "quota_reached"),
        keyed=True,
        admit=tournament_requests.organiser,
    )
    def post(self, request: Request, tournament_id: UUID, body: NewCoOrganiser) -> Response:
        """They can do all that the organiser can, except name and remove other co-organisers."""
        name = partial(co_organisers.name, username=body.username)
        return tournament_requests.change(request, tournament_id, body, name, advance=False)

    @Operation(
        "listCoOrganisers",
        "Those named to help run it",
        Page[CoOrganiserCard],
        READ,
        public=True,
    )
    def get(self, request: Request, tournament_id: UUID, query: TournamentPageQuery) -> Response:
        """A club's organisers run its tournaments without being listed here."""
        tournament = tournament_requests.visible(request, tournament_id, query)
        rows = tournament.co_organisers.select_related("player").order_by("id")
        return Response(
            page(
                request,
                query,
                rows,
                lambda row: {"player": card(row.player), "created_at": row.created_at},
            )
        )


class OneOrganiser(TournamentEndpoint):
    @Operation(
        "removeCoOrganiser",
        "Remove a co-organiser, or step down as one",
        TournamentView,
        PLAY,
        errors=("forbidden",),
    )
    def delete(self, request: Request, tournament_id: UUID, player_id: UUID) -> Response:
        remove = partial(co_organisers.remove, helper_id=player_id)
        return tournament_requests.change(request, tournament_id, None, remove, advance=False)
