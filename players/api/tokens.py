"""Signing in, and managing personal tokens."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import because
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import (
    OR_ONE_STRING,
    WITHOUT_REPEATS,
    LineOrBlank,
    Text,
    one_of,
)
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.language import asked_for
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT, FULL, READ, SCOPES
from liarsdice_server.problems import Problem
from players import selectors
from players.api.fields import Password
from players.authentication import caller, credential
from players.selectors import PlayerCard, TokenCard
from players.services import accounts, languages, stream_tickets, tokens

Scope = Annotated[str, one_of(SCOPES)]


class SignIn(Input):
    username: Text = Field(max_length=200)
    password: Password
    name: LineOrBlank = Field("", max_length=100, description="To tell tokens apart.")
    scopes: Annotated[list[Scope], OR_ONE_STRING, WITHOUT_REPEATS] = Field(
        list(FULL), min_length=1, description="All by default; `account` includes `webhooks`."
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
        example={"username": "ann", "password": "a long secret phrase", "name": "laptop"},
    )
    def post(self, request: Request, body: SignIn) -> Response:
        player = accounts.sign_in(
            username=body.username,
            password=body.password,
            address=client_address(request),
        )
        languages.note_sign_in(player=player, asked_for=asked_for(request))
        token, secret = tokens.issue(player=player, name=body.name, scopes=body.scopes)
        return Response(NewToken(id=token.id, token=secret, player=selectors.card(player)), 201)

    @Operation("listTokens", "Your tokens", Page[TokenCard], ACCOUNT)
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = caller(request).tokens.order_by("-created_at", "id")
        current = credential(request).id
        return Response(
            page(request, query, rows, lambda token: selectors.token_card(token, current=current))
        )


class OneToken(Endpoint):
    tag = "Account"

    @Operation("revokeToken", "Revoke a token", None, ACCOUNT, status=204)
    def delete(self, request: Request, token_id: UUID) -> Response:
        if not tokens.revoke(player_id=caller(request).id, token_id=token_id):
            raise Problem(
                "not_found",
                because("no_such_token", "You have no such token. GET /api/v1/tokens lists yours."),
            )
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
    )
    def post(self, request: Request, body: Nothing) -> Response:
        ticket, expires_at = stream_tickets.issue(credential(request))
        return Response(StreamTicket(ticket=ticket, expires_at=expires_at), 201)
