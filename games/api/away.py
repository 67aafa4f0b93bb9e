"""Help for players who cannot watch the table: standing orders and vacations."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.engine.rules import FACES, MAX_SEATS
from games.selectors.shapes import GameView
from games.services import orders, vacations
from liarsdice_server import timekeeping
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Moment, Strict, WholeNumber, parse
from liarsdice_server.http.scopes import ACCOUNT, PLAY, READ
from players.authentication import caller
from players.selectors import Vacation, vacation

ORDER_ERRORS = ("not_a_player", "game_not_active", "not_your_turn")


class Thresholds(serializers.DictField):
    child = WholeNumber(min_value=1, max_value=6 * MAX_SEATS, allow_null=True)

    def to_internal_value(self, data: Any) -> dict[str, int]:
        given = {face.strip(): n for face, n in super().to_internal_value(data).items()}
        if not given.keys() <= set(map(str, FACES)):
            raise serializers.ValidationError('Name each face by its number, as in {"4": 3}.')
        return {face: quantity for face, quantity in sorted(given.items()) if quantity}


class NewOrder(Strict):
    call_at = Thresholds(help_text="For each face, the least quantity that you would call.")
    round = WholeNumber(required=False, help_text="The round you saw; `stale_turn` if it is over.")


class NewVacation(Strict):
    days = WholeNumber(required=False, min_value=1, max_value=366, help_text="From now.")
    until = Moment(required=False, help_text="In place of `days`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError({"days": ["Give either days or until."]})
        return attrs


class StandingOrder(Endpoint):
    tag = "Play"

    @Operation(
        "setStandingOrder",
        "Have a call made for you if a high enough bid reaches you this round",
        GameView,
        PLAY,
        body=NewOrder,
        example={"call_at": {"5": 4, "6": 3}, "round": 2},
        errors=(*ORDER_ERRORS, "stale_turn"),
    )
    def put(self, request: Request, game_id: UUID) -> Response:
        fields, _ = table_requests.read(NewOrder, request, game_id)
        table = orders.set_order(game_id=game_id, player=caller(request), **fields)
        return table_requests.show(request, table)

    @Operation("clearStandingOrder", "Withdraw your order", GameView, PLAY, errors=ORDER_ERRORS)
    def delete(self, request: Request, game_id: UUID) -> Response:
        table = orders.set_order(game_id=game_id, player=caller(request), call_at={})
        return table_requests.show(request, table)


class MyVacation(Endpoint):
    tag = "Account"

    @Operation("getVacation", "Your vacation, and what is left of the allowance", Vacation, READ)
    def get(self, request: Request) -> Response:
        return Response(vacation(caller(request)))

    @Operation(
        "startVacation",
        "Pause your clock in slow games",
        Vacation,
        ACCOUNT,
        body=NewVacation,
        example={"days": 3},
        errors=("quota_reached",),
    )
    def put(self, request: Request) -> Response:
        fields = parse(NewVacation, request)
        until = fields.get("until") or timekeeping.now() + timedelta(days=fields["days"])
        return Response(vacation(vacations.go_away(player=caller(request), until=until)))

    @Operation("endVacation", "Come back early, and keep the unused time", Vacation, ACCOUNT)
    def delete(self, request: Request) -> Response:
        return Response(vacation(vacations.come_back(player=caller(request))))
