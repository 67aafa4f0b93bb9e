"""What the tournament routes share: checks of who may ask, and the usual answer."""

from collections.abc import Callable
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.retries import idempotency_key_of
from liarsdice_server.http.endpoints import Endpoint
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import Input
from players.authentication import caller, viewer
from players.models import Player
from tournaments.models import Tournament
from tournaments.selectors import access, views
from tournaments.services import organising, sweep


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


def change(
    request: Request,
    tournament_id: UUID,
    body: Input | None,
    act: Callable[[Tournament, Player], None],
    *,
    advance: bool = True,
) -> Response:
    """Have the caller change a tournament, and answer with their view of it.

    A request with a `body` takes effect once for each Idempotency-Key. With `advance`, the steps
    that the change makes due are taken before the answer.
    """
    key = None if body is None else idempotency_key_of(request, body)
    tournament = organising.change(tournament_id, lambda row: act(row, caller(request)), key)
    if advance:
        sweep.advance_now(tournament.id)
    return show(request, tournament)
