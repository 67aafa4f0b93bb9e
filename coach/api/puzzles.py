"""Asking for a puzzle, and attempting it."""

from typing import Annotated, Self, cast
from uuid import UUID

from pydantic import Field, model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from coach.selectors import puzzles
from coach.selectors.figures import PuzzleFigures, puzzle_figures
from coach.services import attempts, mistakes, supply
from games.api.moves import MoveFields, move_shapes
from games.api.retries import idempotency_key_of
from games.engine.commands import MOVES
from games.engine.notation import read_move
from languages.messages import because
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import one_of
from liarsdice_server.http.inputs import FieldErrors, Input
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.shapes import tagged
from players.authentication import caller, viewer


class NextQuery(Input):
    source: Annotated[str, one_of(["mistakes"])] | None = Field(
        None, alias="from", description="`mistakes`: your own, from your reviewed games."
    )
    game: UUID | None = Field(None, description="With `from=mistakes`: only from this game.")

    @model_validator(mode="after")
    def _only_mistakes_have_a_game(self) -> Self:
        if self.game and not self.source:
            needed = because("game_needs_mistakes", "Send this only with from=mistakes.")
            raise FieldErrors({"game": needed})
        return self


class AttemptBody(MoveFields):  # type: ignore[misc, valid-type]
    type: Annotated[str, one_of(MOVES)]


class DailyPuzzle(Endpoint):
    tag = "Coach"

    @Operation(
        "getDailyPuzzle",
        "Today's puzzle, which is the same for everyone until midnight UTC",
        puzzles.PuzzleView,
        READ,
        public=True,
    )
    def get(self, request: Request) -> Response:
        player = viewer(request)
        puzzle = supply.daily(asker=player.id if player else client_address(request))
        return Response(puzzles.puzzle_view(puzzle, player))


class NextPuzzle(Endpoint):
    tag = "Coach"

    @Operation(
        "getNextPuzzle",
        "A puzzle at your level, or a mistake of yours. It stays the same until you try it",
        puzzles.PuzzleView,
        READ,
        errors=("not_found",),
    )
    def get(self, request: Request, query: NextQuery) -> Response:
        player = caller(request)
        if query.source:
            puzzle = mistakes.next_mistake(player, query.game)
        else:
            puzzle = supply.at_level_of(player)
        return Response(puzzles.puzzle_view(puzzle, player))


class Attempts(Endpoint):
    tag = "Coach"

    @Operation(
        "attemptPuzzle",
        "Make a move in a puzzle, and learn what it cost and why",
        puzzles.PuzzleAttempt,
        PLAY,
        body_shape=tagged("PuzzleMove", *move_shapes("Attempt")),
        example={"type": "call"},
        errors=("illegal_move",),
        keyed=True,
        admit=lambda request, puzzle_id: puzzles.find(puzzle_id, caller(request)),
    )
    def post(self, request: Request, puzzle_id: UUID, body: AttemptBody) -> Response:
        player = caller(request)
        answer = attempts.attempt(
            puzzle=puzzles.find(puzzle_id, player),
            player=player,
            move=read_move(cast(Input, body).model_dump(exclude_none=True)),
            idempotency_key=idempotency_key_of(request, body),
        )
        return Response(answer)


class MyPuzzles(Endpoint):
    tag = "Coach"

    @Operation("getMyPuzzleFigures", "Your puzzle level, streak and totals", PuzzleFigures, READ)
    def get(self, request: Request) -> Response:
        return Response(puzzle_figures(caller(request)))
