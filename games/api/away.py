"""Help for players who cannot watch the table: standing orders and vacations."""

from datetime import timedelta
from functools import partial
from typing import Annotated, Self
from uuid import UUID

from pydantic import AfterValidator, Field, model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.engine.rules import FACES, MAX_SEATS
from games.selectors.shapes import GameView
from games.services import orders, vacations
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Moment, Number
from liarsdice_server.http.inputs import FieldErrors, Input
from liarsdice_server.http.scopes import ACCOUNT, PLAY, READ
from players.authentication import caller
from players.selectors import Vacation, vacation

ORDER_ERRORS = ("not_a_player", "game_not_active", "not_your_turn")


def _by_face(thresholds: dict[str, int | None]) -> dict[str, int | None]:
    given = {face.strip(): quantity for face, quantity in sorted(thresholds.items())}
    if not given.keys() <= set(map(str, FACES)):
        raise ValueError(
            because(
                "face_not_a_number",
                "Name each face by its number, as in {example}.",
                example='{"4": 3}',
            )
        )
    return given


Quantity = Annotated[Number, Field(ge=1, le=6 * MAX_SEATS)]


class NewOrder(Input):
    call_at: Annotated[dict[str, Quantity | None], AfterValidator(_by_face)] = Field(
        description="For each face, the least quantity that you would call."
    )
    round: Number | None = Field(None, description="The round you saw; `stale_turn` if it is over.")


class NewVacation(Input):
    days: Number | None = Field(None, ge=1, le=366, description="From now.")
    until: Moment | None = Field(None, description="In place of `days`.")

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.days is None) == (self.until is None):
            raise FieldErrors({"days": because("days_or_until", "Give either days or until.")})
        return self


class StandingOrder(Endpoint):
    tag = "Play"

    @Operation(
        "setStandingOrder",
        "Have a call made for you if a high enough bid reaches you this round",
        GameView,
        PLAY,
        example={"call_at": {"5": 4, "6": 3}, "round": 2},
        errors=(*ORDER_ERRORS, "stale_turn"),
        admit=table_requests.seated,
    )
    def put(self, request: Request, game_id: UUID, body: NewOrder) -> Response:
        call_at = {face: quantity for face, quantity in body.call_at.items() if quantity}
        act = partial(orders.set_order, call_at=call_at, round=body.round)
        return table_requests.change(request, game_id, act)

    @Operation("clearStandingOrder", "Withdraw your order", GameView, PLAY, errors=ORDER_ERRORS)
    def delete(self, request: Request, game_id: UUID) -> Response:
        return table_requests.change(request, game_id, partial(orders.set_order, call_at={}))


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
        example={"days": 3},
        errors=("quota_reached",),
    )
    def put(self, request: Request, body: NewVacation) -> Response:
        until = body.until or timekeeping.now() + timedelta(days=body.days or 0)
        return Response(vacation(vacations.go_away(player=caller(request), until=until)))

    @Operation("endVacation", "Come back early, and keep the unused time", Vacation, ACCOUNT)
    def delete(self, request: Request) -> Response:
        return Response(vacation(vacations.come_back(player=caller(request))))
