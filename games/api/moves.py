"""Making a move."""

from contextlib import suppress
from typing import Annotated, Any, Literal, NotRequired, TypedDict
from uuid import UUID

from django.db import IntegrityError
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.selectors.shapes import GameView
from games.services import moves
from games.store import copies
from liarsdice_server.db.prepared import Prepared, Row
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, WholeNumber, Word
from liarsdice_server.http.scopes import PLAY
from liarsdice_server.http.shapes import tagged
from liarsdice_server.problems import Problem
from players.authentication import BearerAuthentication, Identity, caller

Turn = Annotated[int, "The `turn.number` that you saw. If play has moved on: `stale_turn`."]


class BidMove(TypedDict):
    type: Literal["bid"]
    quantity: int
    face: int
    turn: NotRequired[Turn]


class CallMove(TypedDict):
    type: Literal["call"]
    turn: NotRequired[Turn]


class ExactMove(TypedDict):
    type: Literal["exact"]
    turn: NotRequired[Turn]


class ResignMove(TypedDict):
    type: Literal["resign"]


class MoveBody(Strict):
    type = Word(["bid", "call", "exact", "resign"])
    # Any whole number is well-formed: the rules, not the parser, refuse a 0 or a 7.
    quantity = WholeNumber(required=False)
    face = WholeNumber(required=False)
    turn = WholeNumber(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        is_bid = attrs["type"] == "bid"
        fault = "A bid needs this field." if is_bid else "Only a bid takes this field."
        if errors := {name: [fault] for name in ("quantity", "face") if (name in attrs) != is_bid}:
            raise serializers.ValidationError(errors)
        return attrs


class MoverAuthentication(BearerAuthentication):
    """Finds the game along with the token."""

    def authenticate(self, request: Request) -> Identity | None:
        self.reading = copies.Reading(request.parser_context["kwargs"]["game_id"])
        return super().authenticate(request)

    def check_again(self, request: Request) -> None:
        identity = super().authenticate(request)
        assert identity is not None
        player, request.auth = identity
        assert player is not None
        request.user = player

    def look_up(self, token: Prepared, **values: Any) -> list[Row]:
        return self.reading.look_up(token, **values)


class Moves(Endpoint):
    tag = "Play"
    authentication_classes = (MoverAuthentication,)

    @Operation(
        "playMove",
        "Bid, call, say exact or resign",
        GameView,
        PLAY,
        body=MoveBody,
        body_shape=tagged("Move", BidMove, CallMove, ExactMove, ResignMove),
        example={"type": "bid", "quantity": 4, "face": 3, "turn": 7},
        errors=("not_a_player", "game_not_active", "stale_turn", "not_your_turn", "illegal_move"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        authentication = request.successful_authenticator
        assert isinstance(authentication, MoverAuthentication)
        reading = authentication.reading
        if reading.table and reading.table.conditions:
            with suppress(Problem, IntegrityError, copies.Outdated):
                return _play(request, game_id, reading)
            # A copy may be behind, so only the database can refuse a move or repeat an answer.
            authentication.check_again(request)
            self.check_permissions(request)
        return _play(request, game_id, reading)


def _play(request: Request, game_id: UUID, reading: copies.Reading) -> Response:
    fields, idempotency_key = table_requests.read(MoveBody, request, game_id)
    player, read = caller(request), reading.table
    if fields["type"] == "resign":
        table = moves.resign(
            game_id=game_id, player=player, idempotency_key=idempotency_key, read=read
        )
    else:
        move, turn = _move(fields), fields.get("turn")
        table = moves.play(
            game_id=game_id,
            player=player,
            move=move,
            turn=turn,
            idempotency_key=idempotency_key,
            read=read,
        )
    response = table_requests.show(request, table)
    reading.keep(table, player.id)
    return response


def _move(fields: dict[str, Any]) -> Move:
    if fields["type"] == "bid":
        return PlaceBid(fields["quantity"], fields["face"])
    return Call() if fields["type"] == "call" else Exact()
