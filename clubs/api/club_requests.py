"""What the club routes share: checks of who may ask, and the usual answer."""

from collections.abc import Callable
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from clubs.models import Club
from clubs.selectors import access, views
from clubs.services import running
from games.api.retries import idempotency_key_of
from liarsdice_server.http.endpoints import Endpoint
from liarsdice_server.http.inputs import Input
from players.authentication import caller, viewer
from players.models import Player


class ClubEndpoint(Endpoint):
    tag = "Clubs"


def inside(request: Request, club_id: UUID) -> Club:
    club = access.find(club_id)
    access.require_inside(club, viewer(request))
    return club


def member(request: Request, club_id: UUID) -> Club:
    club = access.find(club_id)
    access.require_member(club, caller(request))
    return club


def organiser(request: Request, club_id: UUID, **_: object) -> Club:
    club = access.find(club_id)
    access.require_organiser(club, caller(request))
    return club


def show(request: Request, club: Club, status: int = 200) -> Response:
    return Response(views.view(club, viewer(request)), status)


def change(
    request: Request,
    club_id: UUID,
    act: Callable[[Club, Player], None],
    keyed_body: Input | None = None,
) -> Response:
    """Do `act` as the caller, and show the club. A keyed route passes its body."""
    player, acted = caller(request), []

    def attempt(club: Club) -> None:
        act(club, player)
        acted.append(club)

    key = None if keyed_body is None else idempotency_key_of(request, keyed_body)
    club = running.change(club_id, attempt, key)
    # A repeat must not be a way for somebody who is out to read on.
    if not (acted or access.may_see(club, player)):
        raise access.no_such_club()
    return show(request, club)
