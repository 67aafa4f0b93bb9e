"""Signing in, and managing personal tokens."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import (
    Line,
    Nothing,
    Strict,
    Text,
    Word,
    Words,
    parse,
    parse_query,
)
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT, READ, SCOPES
from players import selectors
from players.api.fields import Password
from players.authentication import caller, credential
from players.selectors import PlayerCard, TokenCard
from players.services import accounts, stream_tickets, tokens


class SignIn(Strict):
    username = Text(max_length=200)
    password = Password()
    name = Line(default="", allow_blank=True, max_length=100, help_text="To tell tokens apart.")
    scopes = Words(
        child=Word(choices=list(SCOPES)),
        required=False,
        min_length=1,
        help_text="All by default; `account` includes `webhooks`.",
    )


class NewToken(TypedDict):
    id: UUID
    token: Annotated[str, "Shown this once. It lasts until it is revoked."]
    player: PlayerCard


class Tokens(Endpoint):
    tag = "Account"

    @Operation(
        "signIn",
        "Sign in for a new token",
        NewToken,
        ACCOUNT,
        status=201,
        public=True,
        body=SignIn,
        example={"username": "ann", "password": "a long secret phrase", "name": "laptop"},
    )
    def post(self, request: Request) -> Response:
        fields = parse(SignIn, request)
        player = accounts.sign_in(
            username=fields.pop("username"),
            password=fields.pop("password"),
            address=client_address(request),
        )
        token, secret = tokens.issue(player=player, **fields)
        return Response(NewToken(id=token.id, token=secret, player=selectors.card(player)), 201)

    @Operation("listTokens", "Your tokens", Page[TokenCard], ACCOUNT, query=PageQuery)
    def get(self, request: Request) -> Response:
        rows = caller(request).tokens.order_by("-created_at", "id")
        current = credential(request).id
        query = parse_query(PageQuery, request)
        return Response(
            page(request, query, rows, lambda token: selectors.token_card(token, current=current))
        )


class OneToken(Endpoint):
    tag = "Account"

    @Operation("revokeToken", "Revoke a token", None, ACCOUNT, status=204)
    def delete(self, request: Request, token_id: UUID) -> Response:
        tokens.revoke(player=caller(request), token_id=token_id)
        return Response(status=204)


class StreamTicket(TypedDict):
    ticket: Annotated[str, "Give it as `?ticket=`, to streams only, as often as you like."]
    expires_at: datetime


class StreamTickets(Endpoint):
    tag = "Waiting"

    @Operation(
        "createStreamTicket",
        "A ticket for a browser's EventSource",
        StreamTicket,
        READ,
        status=201,
        body=Nothing,
    )
    def post(self, request: Request) -> Response:
        parse(Nothing, request)
        ticket, expires_at = stream_tickets.issue(credential(request))
        return Response(StreamTicket(ticket=ticket, expires_at=expires_at), 201)
