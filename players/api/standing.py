"""The leaderboard, and blocks."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, Text, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT, READ
from players import ratings
from players.authentication import caller
from players.models import Rating
from players.ratings import RatingCard
from players.selectors import PlayerCard, card
from players.services import blocks


class Ranking(RatingCard):
    player: PlayerCard


class Username(Strict):
    username = Text(max_length=200)


def _ranking(rating: Rating) -> Ranking:
    return {"player": card(rating.player), **ratings.rating_card(rating)}


class Leaderboard(Endpoint):
    tag = "Players"

    @Operation(
        "getLeaderboard",
        "Rated players, best first",
        Page[Ranking],
        READ,
        public=True,
        query=PageQuery,
    )
    def get(self, request: Request) -> Response:
        query = parse_query(PageQuery, request)
        return Response(page(request, query, ratings.leaderboard(), _ranking))


class Blocks(Endpoint):
    tag = "Account"

    @Operation("listBlocks", "Players you have blocked", Page[PlayerCard], ACCOUNT, query=PageQuery)
    def get(self, request: Request) -> Response:
        rows = caller(request).blocks.select_related("blocked").order_by("-id")
        query = parse_query(PageQuery, request)
        return Response(page(request, query, rows, lambda block: card(block.blocked)))

    @Operation(
        "blockPlayer",
        "Stop invitations and matches with a player, and hide their messages",
        PlayerCard,
        ACCOUNT,
        status=201,
        body=Username,
        example={"username": "bo"},
        errors=("not_found", "quota_reached"),
    )
    def post(self, request: Request) -> Response:
        blocked = blocks.block(player=caller(request), **parse(Username, request))
        return Response(card(blocked), 201)


class OneBlock(Endpoint):
    tag = "Account"

    @Operation("unblockPlayer", "Lift a block", None, ACCOUNT, status=204)
    def delete(self, request: Request, player_id: UUID) -> Response:
        blocks.unblock(player=caller(request), blocked_id=player_id)
        return Response(status=204)
