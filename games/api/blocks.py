"""Blocking and unblocking a player."""

from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.services import blocking
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT
from players.authentication import caller
from players.selectors import PlayerCard, card
from players.services import blocks


class Username(Input):
    username: Text = Field(max_length=200)


class Blocks(Endpoint):
    tag = "Account"

    @Operation("listBlocks", "Players you have blocked", Page[PlayerCard], ACCOUNT)
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = caller(request).blocks.select_related("blocked").order_by("-id")
        return Response(page(request, query, rows, lambda block: card(block.blocked)))

    @Operation(
        "blockPlayer",
        "Never be seated with a player, and hide their messages",
        PlayerCard,
        ACCOUNT,
        status=201,
        example={"username": "bo"},
        errors=("not_found", "quota_reached"),
    )
    def post(self, request: Request, body: Username) -> Response:
        blocked = blocking.block_player(player=caller(request), username=body.username)
        return Response(card(blocked), 201)


class OneBlock(Endpoint):
    tag = "Account"

    @Operation("unblockPlayer", "Lift a block", None, ACCOUNT, status=204)
    def delete(self, request: Request, player_id: UUID) -> Response:
        blocks.unblock(player=caller(request), blocked_id=player_id)
        return Response(status=204)
