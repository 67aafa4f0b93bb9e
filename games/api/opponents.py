"""Invitations and rematches."""

from functools import partial
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.blocks import Username
from games.api.seats import SEATED_ERRORS, Entropy
from games.selectors import access, listings, social
from games.selectors.shapes import GameView
from games.selectors.social import InvitationCard, TableInvitation
from games.services import invitations, rematches
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from players.authentication import caller


class RematchRequest(Strict):
    entropy = Entropy(default="")


class Invitations(Endpoint):
    tag = "Opponents"

    @Operation(
        "invitePlayer",
        "Invite a player to your table",
        InvitationCard,
        PLAY,
        status=201,
        body=Username,
        example={"username": "bo"},
        errors=(*SEATED_ERRORS, "forbidden"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        fields, idempotency_key = table_requests.read(
            Username, request, game_id, access.require_member
        )
        player = caller(request)
        table, guest = invitations.invite(
            game_id=game_id, player=player, idempotency_key=idempotency_key, **fields
        )
        game = listings.summary(table.game, player, table.seats)
        return Response(social.invitation_card(game, player, guest), 201)

    @Operation(
        "listTableInvitations",
        "Who was asked to your table, and what they said",
        Page[TableInvitation],
        READ,
        query=PageQuery,
        errors=("not_a_player",),
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        table = access.find(game_id)
        access.require_member(table, caller(request))
        query, show = parse_query(PageQuery, request), partial(social.table_invitation, table)
        return Response(page(request, query, social.invitations_to(table), show))


class OneInvitation(Endpoint):
    tag = "Opponents"

    @Operation(
        "withdrawInvitation",
        "Withdraw an invitation, as the host or whoever sent it",
        None,
        PLAY,
        status=204,
        errors=("not_a_player", "not_host"),
    )
    def delete(self, request: Request, game_id: UUID, player_id: UUID) -> Response:
        invitations.withdraw(game_id=game_id, player=caller(request), guest_id=player_id)
        return Response(status=204)


class MyInvitations(Endpoint):
    tag = "Opponents"

    @Operation(
        "listInvitations", "Tables you are invited to", Page[InvitationCard], READ, query=PageQuery
    )
    def get(self, request: Request) -> Response:
        query, rows = parse_query(PageQuery, request), social.invitations_of(caller(request))
        return Response(page(request, query, rows, social.received_card))


class MyInvitation(Endpoint):
    tag = "Opponents"

    @Operation("declineInvitation", "Decline an invitation", None, PLAY, status=204)
    def delete(self, request: Request, game_id: UUID) -> Response:
        invitations.decline(game_id=game_id, player=caller(request))
        return Response(status=204)


class Rematch(Endpoint):
    tag = "Opponents"

    @Operation(
        "requestRematch",
        "Sit at the one new table for this game's players",
        GameView,
        PLAY,
        body=RematchRequest,
        example={"entropy": "9f2c41d7"},
        errors=(*SEATED_ERRORS, "game_not_over", "forbidden", "quota_reached"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        fields, idempotency_key = table_requests.read(RematchRequest, request, game_id)
        table = rematches.rematch(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key, **fields
        )
        return table_requests.show(request, table)
