"""Making a move. The moves and their fields come from the engine's list."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import partial
from typing import Annotated, Any, Literal, NotRequired, Self, TypedDict, cast, get_args, get_origin
from uuid import UUID

from pydantic import Field, create_model, model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.retries import idempotency_key_of
from games.engine.bidding import DIRECTIONS
from games.engine.commands import MOVES, Move, PlaceBid
from games.engine.notation import read_move
from games.engine.rules import OPTIONS
from games.selectors import access
from games.selectors.shapes import GameView
from games.services import changes, moves
from games.services.idempotency import IdempotencyKey
from games.store import Table, copies
from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Number, one_of
from liarsdice_server.http.inputs import FieldErrors, Input
from liarsdice_server.http.scopes import PLAY
from liarsdice_server.http.shapes import tagged
from liarsdice_server.problems import Problem
from players.authentication import caller
from players.remembered_tokens import RememberingAuthentication

Turn = Annotated[
    int,
    "The `turn.number` that you saw. If play has moved on: `stale_turn`. Needed out of turn.",
]
BID_FIELDS = fields(PlaceBid)
LARGEST_HAND = max(map(int, OPTIONS["dice"].values))
DESCRIBED: dict[str, Any] = {
    "pure": Annotated[bool, "Ones do not count towards it. See `you.legal.pure_bids`."],
    "direction": Annotated[Literal[DIRECTIONS], "The way that an opening bid sends the turn."],
    "show": Annotated[list[int], "Hidden dice to show. Your other hidden dice are rolled again."],
}


class ResignMove(TypedDict):
    type: Literal["resign"]


def _in_json(hint: Any, whole_number: Any = int) -> Any:
    """Return the type that a field of a move has in a request."""
    if get_origin(hint) is tuple:
        return list[_in_json(get_args(hint)[0], whole_number)]  # type: ignore[misc]
    return whole_number if hint is int else hint


def move_shapes(suffix: str, **further: Any) -> list[Any]:
    """Describe each kind of move for the OpenAPI document, with any further fields."""
    return [_shape_of(kind, suffix, further) for kind in MOVES.values()]


def _shape_of(kind: type[Move], suffix: str, further: dict[str, Any]) -> Any:
    shape: dict[str, Any] = {"type": Literal[kind.type]}
    for field in fields(kind):
        hint = DESCRIBED.get(field.name) or _in_json(field.type)
        shape[field.name] = hint if field.default is MISSING else NotRequired[hint]
    return TypedDict(f"{kind.type.title().replace('_', '')}{suffix}", shape | further)  # type: ignore[operator]


class TypedMove(Input):
    type: Annotated[str, one_of([*MOVES, "resign"])]

    @model_validator(mode="after")
    def _only_a_bid_has_fields(self) -> Self:
        given = self.model_fields_set
        if self.type == PlaceBid.type:
            faulty = [f.name for f in BID_FIELDS if f.default is MISSING and f.name not in given]
            message = because("needed_for_a_bid", "A bid needs this field.")
        else:
            faulty = [f.name for f in BID_FIELDS if f.name in given]
            message = because("only_for_a_bid", "Only a bid takes this field.")
        if faulty:
            raise FieldErrors(dict.fromkeys(faulty, message))
        return self


# Any whole number is well-formed: the rules, not the parser, refuse a 0 or a 7.
_OPTIONAL: dict[str, Any] = {field.name: _in_json(field.type, Number) for field in BID_FIELDS} | {
    "direction": Annotated[str, one_of(DIRECTIONS)],
    "show": Annotated[list[Number], Field(max_length=LARGEST_HAND)],
}
_DECLARED: dict[str, Any] = {name: (hint | None, None) for name, hint in _OPTIONAL.items()}
MoveFields = create_model("MoveFields", __base__=TypedMove, **_DECLARED)
MoveBody = create_model("MoveBody", __base__=MoveFields, turn=(Number | None, None))


class Moves(Endpoint):
    tag = "Play"
    authentication_classes = (RememberingAuthentication,)

    @Operation(
        "playMove",
        "Bid, call, say exact, pass or resign",
        GameView,
        PLAY,
        body_shape=tagged("Move", *move_shapes("Move", turn=NotRequired[Turn]), ResignMove),
        example={"type": "bid", "quantity": 4, "face": 3, "turn": 7},
        errors=("not_a_player", "game_not_active", "stale_turn", "not_your_turn", "illegal_move"),
        keyed=True,
        admit=table_requests.seated,
    )
    def post(self, request: Request, game_id: UUID, body: MoveBody) -> Response:  # type: ignore[valid-type]
        given = cast(Input, body).model_dump(exclude_none=True)
        player, key = caller(request), idempotency_key_of(request, body)
        if given["type"] == "resign":
            act = partial(moves.resign, player=player)
        else:
            act = partial(moves.play, player=player, move=read_move(given), turn=given.get("turn"))
        table = self._try_from_memory(game_id, act, key)
        if table is None:
            self._bearer.confirm(request)
            table = changes.change(game_id, act, key)
        response = table_requests.show(request, table)
        copies.keep(table)
        return response

    def _try_from_memory(
        self, game_id: UUID, act: Callable[[Table], None], key: IdempotencyKey | None
    ) -> Table | None:
        """Save the move without reading the token or the game, if either is remembered."""
        table, token_check = copies.take(game_id, caller(self.request).id), self._bearer.unconfirmed
        if not (table or token_check):
            return None
        table = table or access.find(game_id)
        table.provided = token_check
        return table if changes.try_change(table, act, key) else None

    def handle_exception(self, exc: Exception) -> Response:
        """A token that is no longer good must learn nothing from a refusal."""
        if isinstance(exc, Problem):
            try:
                self._bearer.confirm(self.request)
            except Problem as refusal:
                exc = refusal
        return super().handle_exception(exc)

    @property
    def _bearer(self) -> RememberingAuthentication:
        return cast(list[RememberingAuthentication], self.request.authenticators)[0]
