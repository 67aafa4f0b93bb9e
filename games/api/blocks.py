"""Blocking and unblocking a player."""

from typing import Self
from uuid import UUID

from pydantic import Field, model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from games.services import blocking
from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import FieldErrors, Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT
from players.authentication import caller
from players.selectors import PlayerCard, card
from players.services import blocks


class Username(Input):
    username: Text = Field(max_length=200)


class NewBlock(Input):
    """Give one of the two."""

    player_id: UUID | None = Field(None, description="Unlike a name, this never changes.")
    username: Text | None = Field(None, max_length=200)

    @model_validator(mode="after")
    def _name_one_player(self) -> Self:
        if (self.player_id is None) == (self.username is None):
            advice = because("player_id_or_username", "Give either player_id or username.")
            raise FieldErrors({"player_id": advice, "username": advice})
        return self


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
    def post(self, request: Request, body: NewBlock) -> Response:
        player = caller(request)
        if body.player_id:
            blocked = blocks.other_player_by_id(player=player, other_id=body.player_id)
        else:
            blocked = blocks.other_player(player=player, username=body.username or "")
        blocking.block_player(player=player, other=blocked)
        return Response(card(blocked), 201)


class OneBlock(Endpoint):
    tag = "Account"

    @Operation("unblockPlayer", "Lift a block", None, ACCOUNT, status=204)
    def delete(self, request: Request, player_id: UUID) -> Response:
        blocks.unblock(player=caller(request), blocked_id=player_id)
        return Response(status=204)
