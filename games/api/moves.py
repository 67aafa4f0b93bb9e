"""Making a move."""

from typing import Annotated, Literal, NotRequired, Self, TypedDict
from uuid import UUID

from pydantic import model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.retries import idempotency_key_of
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.selectors.shapes import GameView
from games.services import moves
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Number, one_of
from liarsdice_server.http.inputs import FieldErrors, Input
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


class MoveBody(Input):
    type: Annotated[str, one_of(["bid", "call", "exact", "resign"])]
    # Any whole number is well-formed: the rules, not the parser, refuse a 0 or a 7.
    quantity: Number | None = None
    face: Number | None = None
    turn: Number | None = None

    @model_validator(mode="after")
    def _check_bid_fields(self) -> Self:
        is_bid, given = self.type == "bid", self.model_fields_set
        fault = "A bid needs this field." if is_bid else "Only a bid takes this field."
        if errors := {name: fault for name in ("quantity", "face") if (name in given) != is_bid}:
            raise FieldErrors(errors)
        return self


class Moves(Endpoint):
    tag = "Play"

    @Operation(
        "playMove",
        "Bid, call, say exact or resign",
        GameView,
        PLAY,
        body_shape=tagged("Move", BidMove, CallMove, ExactMove, ResignMove),
        example={"type": "bid", "quantity": 4, "face": 3, "turn": 7},
        errors=("not_a_player", "game_not_active", "stale_turn", "not_your_turn", "illegal_move"),
        keyed=True,
        admit=table_requests.seated,
    )
    def post(self, request: Request, game_id: UUID, body: MoveBody) -> Response:
        idempotency_key = idempotency_key_of(request, body)
        player = caller(request)
        if body.type == "resign":
            table = moves.resign(game_id=game_id, player=player, idempotency_key=idempotency_key)
        else:
            table = moves.play(
                game_id=game_id,
                player=player,
                move=_move(body),
                turn=body.turn,
                idempotency_key=idempotency_key,
            )
        return table_requests.show(request, table)


def _move(body: MoveBody) -> Move:
    if body.quantity is not None and body.face is not None:
        return PlaceBid(body.quantity, body.face)
    return Call() if body.type == "call" else Exact()
