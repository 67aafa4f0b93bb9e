"""What every tournament route does on the way in and out."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.table_requests import idempotency_key_of
from games.services.idempotency import IdempotencyKey
from liarsdice_server.http.endpoints import Endpoint
from liarsdice_server.http.fields import Strict, Text, parse
from liarsdice_server.problems import Problem
from players.authentication import caller, viewer
from tournaments.models import Tournament
from tournaments.selectors import access, views


class TournamentEndpoint(Endpoint):
    tag = "Tournaments"


class TournamentQuery(Strict):
    invite_code = Text(default="", max_length=100, help_text="Opens a private tournament to read.")


def visible(request: Request, tournament_id: UUID, query: Mapping[str, Any]) -> Tournament:
    return access.visible(tournament_id, viewer(request), query["invite_code"])


def read_order(
    serializer: type[Strict], request: Request, tournament_id: UUID
) -> tuple[dict[str, Any], IdempotencyKey | None]:
    """The body and retry key of an organiser's request. A 404 or 403 comes before their faults."""
    try:
        fields = parse(serializer, request)
        return fields, idempotency_key_of(request, fields)
    except Problem:
        access.require_organiser(access.find(tournament_id), caller(request))
        raise


def show(request: Request, tournament: Tournament, status: int = 200) -> Response:
    return Response(views.view(tournament, viewer(request)), status)
