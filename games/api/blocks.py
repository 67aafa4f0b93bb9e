"""Blocking and unblocking a player."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.services import blocking
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, Text, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT
from players.authentication import caller
from players.selectors import PlayerCard, card
from players.services import blocks


class Username(Strict):
    username = Text(max_length=200)


class Blocks(Endpoint):
    tag = "Account"

    @Operation("listBlocks", "Players you have blocked", Page[PlayerCard], ACCOUNT, query=PageQuery)
    def get(self, request: Request) -> Response:
        rows = caller(request).blocks.select_related("blocked").order_by("-id")
        query = parse_query(PageQuery, request)
        return Response(page(request, query, rows, lambda block: card(block.blocked)))

    @Operation(
        "blockPlayer",
        "Never be seated with a player, and hide their messages",
        PlayerCard,
        ACCOUNT,
        status=201,
        body=Username,
        example={"username": "bo"},
        errors=("not_found", "quota_reached"),
    )
    def post(self, request: Request) -> Response:
        blocked = blocking.block_player(player=caller(request), **parse(Username, request))
        return Response(card(blocked), 201)


class OneBlock(Endpoint):
    tag = "Account"

    @Operation("unblockPlayer", "Lift a block", None, ACCOUNT, status=204)
    def delete(self, request: Request, player_id: UUID) -> Response:
        blocks.unblock(player=caller(request), blocked_id=player_id)
        return Response(status=204)
