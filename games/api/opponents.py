"""Invitations and rematches."""

from functools import partial
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.blocks import Username
from games.api.retries import idempotency_key_of
from games.api.seats import SEATED_ERRORS, Entropy
from games.selectors import access, listings, social
from games.selectors.shapes import GameView
from games.selectors.social import InvitationCard, TableInvitation
from games.services import invitations, rematches
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from players.authentication import caller


class RematchRequest(Input):
    entropy: Entropy = ""


class Invitations(Endpoint):
    tag = "Opponents"

    @Operation(
        "invitePlayer",
        "Invite a player to your table",
        InvitationCard,
        PLAY,
        status=201,
        example={"username": "bo"},
        errors=(*SEATED_ERRORS, "forbidden"),
        keyed=True,
        admit=table_requests.member,
    )
    def post(self, request: Request, game_id: UUID, body: Username) -> Response:
        player = caller(request)
        table, guest = invitations.invite(
            game_id=game_id,
            player=player,
            idempotency_key=idempotency_key_of(request, body),
            username=body.username,
        )
        game = listings.summary(table.game, player, table.seats)
        return Response(social.invitation_card(game, player, guest), 201)

    @Operation(
        "listTableInvitations",
        "Who was asked to your table, and what they said",
        Page[TableInvitation],
        READ,
        errors=("not_a_player",),
        admit=table_requests.member,
    )
    def get(self, request: Request, game_id: UUID, query: PageQuery) -> Response:
        table = access.find(game_id)
        access.require_member(table, caller(request))
        show = partial(social.table_invitation, table)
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

    @Operation("listInvitations", "Tables you are invited to", Page[InvitationCard], READ)
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = social.invitations_of(caller(request))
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
        example={"entropy": "9f2c41d7"},
        errors=(*SEATED_ERRORS, "game_not_over", "forbidden", "quota_reached"),
        keyed=True,
        admit=table_requests.seated,
    )
    def post(self, request: Request, game_id: UUID, body: RematchRequest) -> Response:
        table = rematches.rematch(
            game_id=game_id,
            player=caller(request),
            idempotency_key=idempotency_key_of(request, body),
            entropy=body.entropy,
        )
        return table_requests.show(request, table)
