"""What the game routes share: checks of who may ask, and changing and showing a game."""

from collections.abc import Callable
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.retries import idempotency_key_of
from games.selectors import access
from games.selectors.views import game_view, metadata
from games.services import changes
from games.store import Table
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.scopes import PLAY, Credential
from players.authentication import caller, viewer
from players.models import Player


class GameQuery(Input):
    invite_code: Text = Field("", max_length=100, description="Opens a private game to read.")


def seated(request: Request, game_id: UUID, **_: object) -> None:
    access.require_seat(access.find(game_id), caller(request))


def member(request: Request, game_id: UUID) -> None:
    access.require_member(access.find(game_id), caller(request))


def in_charge(request: Request, game_id: UUID) -> None:
    access.require_in_charge(access.find(game_id), caller(request))


def visible_table(request: Request, game_id: UUID, query: GameQuery) -> Table:
    table = access.find(game_id)
    access.require_visible(table, viewer(request), query.invite_code)
    return table


def change(
    request: Request,
    game_id: UUID,
    act: Callable[[Table, Player], None],
    keyed_body: Input | None = None,
) -> Response:
    """Do `act` as the caller, and show the game. A keyed route passes its body."""
    player = caller(request)
    key = idempotency_key_of(request, keyed_body) if keyed_body else None
    return show(request, changes.change(game_id, lambda table: act(table, player), key))


def show(request: Request, table: Table, status: int = 200) -> Response:
    """A token that cannot play gets the spectator's view, even of its holder's own game."""
    plays = isinstance(request.auth, Credential) and request.auth.allows(PLAY)
    view = game_view(table, viewer(request) if plays else None)
    if not plays:
        view["metadata"] = metadata(table.game, table.seats, viewer(request))
    return Response(view, status)
