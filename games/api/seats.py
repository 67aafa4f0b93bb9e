"""Taking and leaving seats, and starting or cancelling the game."""

import re
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.bots.levels import LEVELS
from games.selectors import access
from games.selectors.shapes import GameView
from games.services import arranging, bots, tables
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Nothing, Strict, Text, Word, parse
from liarsdice_server.http.scopes import PLAY
from players.authentication import caller

SEATED_ERRORS = ("not_a_player", "game_not_open")
HOST_ERRORS = (*SEATED_ERRORS, "not_host")


class Entropy(Text):
    def __init__(self, **kwargs: Any) -> None:
        about = "Up to 64 hex digits, mixed into every die so that the server cannot choose them."
        super().__init__(allow_blank=True, help_text=about, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        entropy = super().to_internal_value(data).lower()
        if not re.fullmatch("[0-9a-f]{0,64}", entropy):
            raise serializers.ValidationError("Use up to 64 hex digits: 0 to 9 and a to f.")
        return entropy


class Joining(Strict):
    invite_code = Text(default="", allow_blank=True, max_length=100, help_text="If it is private.")
    entropy = Entropy(default="")


class EntropyChange(Strict):
    entropy = Entropy()


class NewBot(Strict):
    level = Word(list(LEVELS), default="normal")


class Join(Endpoint):
    tag = "Tables"

    @Operation(
        "joinGame",
        "Take a seat; the last one starts the game",
        GameView,
        PLAY,
        body=Joining,
        example={"invite_code": "mfrggzdfmztwq2lk", "entropy": "9f2c41d7"},
        errors=("game_not_open", "forbidden", "quota_reached"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        fields = parse(Joining, request)
        idempotency_key = table_requests.idempotency_key_of(request, fields)
        table = tables.join(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key, **fields
        )
        return table_requests.show(request, table)


class SeatEntropy(Endpoint):
    tag = "Tables"

    @Operation(
        "setEntropy",
        "Set your entropy, before the start",
        GameView,
        PLAY,
        body=EntropyChange,
        example={"entropy": "9f2c41d7"},
        errors=(*SEATED_ERRORS, "quota_reached"),
    )
    def put(self, request: Request, game_id: UUID) -> Response:
        fields, _ = table_requests.read(EntropyChange, request, game_id)
        table = tables.set_entropy(game_id=game_id, player=caller(request), **fields)
        return table_requests.show(request, table)


class Bots(Endpoint):
    tag = "Tables"

    @Operation(
        "addBot",
        "Seat a bot, as the host or manager",
        GameView,
        PLAY,
        body=NewBot,
        example={"level": "hard"},
        errors=(*HOST_ERRORS, "quota_reached", "forbidden", "not_enough_players"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        fields, idempotency_key = table_requests.read(
            NewBot, request, game_id, access.require_in_charge
        )
        table = bots.add(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key, **fields
        )
        return table_requests.show(request, table)


class Start(Endpoint):
    tag = "Tables"

    @Operation(
        "startGame",
        "Start with the players seated so far",
        GameView,
        PLAY,
        body=Nothing,
        errors=(*HOST_ERRORS, "not_enough_players"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        _, idempotency_key = table_requests.read(
            Nothing, request, game_id, access.require_in_charge
        )
        table = tables.start(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key
        )
        return table_requests.show(request, table)


class Cancel(Endpoint):
    tag = "Tables"

    @Operation(
        "cancelGame",
        "Call off a table, as its host or manager",
        GameView,
        PLAY,
        body=Nothing,
        errors=("not_a_player", "not_host", "forbidden", "game_not_active"),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Once it has started, only a manager with no seat can, and only if it is unrated."""
        _, idempotency_key = table_requests.read(
            Nothing, request, game_id, access.require_in_charge
        )
        table = arranging.cancel(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key
        )
        return table_requests.show(request, table)


class Leave(Endpoint):
    tag = "Tables"

    @Operation(
        "leaveGame",
        "Give up your seat, before the start",
        GameView,
        PLAY,
        body=Nothing,
        errors=SEATED_ERRORS,
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        _, idempotency_key = table_requests.read(Nothing, request, game_id)
        table = tables.leave(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key
        )
        return table_requests.show(request, table)


class OneSeat(Endpoint):
    tag = "Tables"

    @Operation(
        "clearSeat", "Remove a player, as the host or manager", GameView, PLAY, errors=HOST_ERRORS
    )
    def delete(self, request: Request, game_id: UUID, seat: int) -> Response:
        table = tables.clear_seat(game_id=game_id, player=caller(request), number=seat)
        return table_requests.show(request, table)
