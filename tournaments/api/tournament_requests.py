"""What the tournament routes share: checks of who may ask, and the usual answer."""

from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import Input
from players.authentication import caller, viewer
from tournaments.models import Tournament
from tournaments.selectors import access, views


class TournamentEndpoint(Endpoint):
    tag = "Tournaments"


class TournamentQuery(Input):
    invite_code: Text = Field("", max_length=100, description="Opens a private tournament to read.")


def visible(request: Request, tournament_id: UUID, query: TournamentQuery) -> Tournament:
    return access.visible(tournament_id, viewer(request), query.invite_code)


def organiser(request: Request, tournament_id: UUID) -> None:
    access.require_organiser(access.find(tournament_id), caller(request))


def show(request: Request, tournament: Tournament, status: int = 200) -> Response:
    return Response(views.view(tournament, viewer(request)), status)
