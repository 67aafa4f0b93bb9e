"""Taking and leaving seats, and starting or cancelling the game."""

import re
from functools import partial
from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.retries import idempotency_key_of
from games.bots.levels import LEVELS
from games.selectors.shapes import GameView
from games.services import arranging, bots, tables
from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import TextOrBlank, one_of
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.scopes import PLAY
from players.authentication import caller

SEATED_ERRORS = ("not_a_player", "game_not_open")
HOST_ERRORS = (*SEATED_ERRORS, "not_host")


def _hex_digits(entropy: str) -> str:
    if not re.fullmatch("[0-9a-f]{0,64}", entropy.lower()):
        raise ValueError(because("entropy_not_hex", "Use up to 64 hex digits: 0 to 9 and a to f."))
    return entropy.lower()


Entropy = Annotated[
    TextOrBlank,
    AfterValidator(_hex_digits),
    Field(
        description="Up to 64 hex digits, mixed into every die so that the server cannot choose"
        " them."
    ),
]


class Joining(Input):
    invite_code: TextOrBlank = Field("", max_length=100, description="If it is private.")
    entropy: Entropy = ""


class EntropyChange(Input):
    entropy: Entropy


class NewBot(Input):
    level: Annotated[str, one_of(LEVELS)] = "normal"


class Join(Endpoint):
    tag = "Tables"

    @Operation(
        "joinGame",
        "Take a seat; the last one starts the game",
        GameView,
        PLAY,
        example={"invite_code": "mfrggzdfmztwq2lk", "entropy": "9f2c41d7"},
        errors=("game_not_open", "forbidden", "quota_reached"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID, body: Joining) -> Response:
        table = tables.join(
            game_id=game_id,
            player=caller(request),
            idempotency_key=idempotency_key_of(request, body),
            invite_code=body.invite_code,
            entropy=body.entropy,
        )
        return table_requests.show(request, table)


class SeatEntropy(Endpoint):
    tag = "Tables"

    @Operation(
        "setEntropy",
        "Set your entropy, before the start",
        GameView,
        PLAY,
        example={"entropy": "9f2c41d7"},
        errors=(*SEATED_ERRORS, "quota_reached"),
        admit=table_requests.seated,
    )
    def put(self, request: Request, game_id: UUID, body: EntropyChange) -> Response:
        act = partial(tables.set_entropy, entropy=body.entropy)
        return table_requests.change(request, game_id, act)


class Bots(Endpoint):
    tag = "Tables"

    @Operation(
        "addBot",
        "Seat a bot, as the host or manager",
        GameView,
        PLAY,
        example={"level": "hard"},
        errors=(*HOST_ERRORS, "quota_reached", "forbidden", "not_enough_players"),
        keyed=True,
        admit=table_requests.in_charge,
    )
    def post(self, request: Request, game_id: UUID, body: NewBot) -> Response:
        return table_requests.change(request, game_id, partial(bots.add, level=body.level), body)


class Start(Endpoint):
    tag = "Tables"

    @Operation(
        "startGame",
        "Start with the players seated so far",
        GameView,
        PLAY,
        errors=(*HOST_ERRORS, "not_enough_players"),
        keyed=True,
        admit=table_requests.in_charge,
    )
    def post(self, request: Request, game_id: UUID, body: Nothing) -> Response:
        return table_requests.change(request, game_id, tables.start, body)


class Cancel(Endpoint):
    tag = "Tables"

    @Operation(
        "cancelGame",
        "Call off a table, as its host or manager",
        GameView,
        PLAY,
        errors=("not_a_player", "not_host", "forbidden", "game_not_active"),
        keyed=True,
        admit=table_requests.in_charge,
    )
    def post(self, request: Request, game_id: UUID, body: Nothing) -> Response:
        """Once it has started, only a manager with no seat can, and only if it is unrated."""
        return table_requests.change(request, game_id, arranging.cancel, body)


class Leave(Endpoint):
    tag = "Tables"

    @Operation(
        "leaveGame",
        "Give up your seat, before the start",
        GameView,
        PLAY,
        errors=SEATED_ERRORS,
        keyed=True,
        admit=table_requests.seated,
    )
    def post(self, request: Request, game_id: UUID, body: Nothing) -> Response:
        return table_requests.change(request, game_id, tables.leave, body)


class OneSeat(Endpoint):
    tag = "Tables"

    @Operation(
        "clearSeat", "Remove a player, as the host or manager", GameView, PLAY, errors=HOST_ERRORS
    )
    def delete(self, request: Request, game_id: UUID, seat: int) -> Response:
        return table_requests.change(request, game_id, partial(tables.clear_seat, number=seat))
