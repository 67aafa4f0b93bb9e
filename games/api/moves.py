"""Making a move."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.selectors.shapes import GameView
from games.services import moves
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, WholeNumber, Word
from liarsdice_server.http.scopes import PLAY
from liarsdice_server.http.shapes import tagged
from players.authentication import caller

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


class Moves(Endpoint):
    tag = "Play"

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
        fields, idempotency_key = table_requests.read(MoveBody, request, game_id)
        player = caller(request)
        if fields["type"] == "resign":
            table = moves.resign(game_id=game_id, player=player, idempotency_key=idempotency_key)
        else:
            table = moves.play(
                game_id=game_id,
                player=player,
                move=_move(fields),
                turn=fields.get("turn"),
                idempotency_key=idempotency_key,
            )
        return table_requests.show(request, table)


def _move(fields: dict[str, Any]) -> Move:
    if fields["type"] == "bid":
        return PlaceBid(fields["quantity"], fields["face"])
    return Call() if fields["type"] == "call" else Exact()
