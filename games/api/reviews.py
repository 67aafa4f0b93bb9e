"""What `master` thinks: a hint during a game against bots, and a review after any game."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.table_requests import GameQuery
from games.review import shapes
from games.selectors import access
from games.selectors.reviews import hint
from games.services import reviews
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import PLAY, READ
from players.authentication import caller, viewer


class Review(Endpoint):
    tag = "History"

    @Operation(
        "getReview",
        "Each move of an ended game judged, and each seat's chances",
        shapes.GameReview,
        READ,
        public=True,
        errors=("game_not_over",),
        pending=shapes.ReviewProgress,
    )
    def get(self, request: Request, game_id: UUID, query: GameQuery) -> Response:
        game = table_requests.visible_table(request, game_id, query).game
        player = viewer(request)
        review = reviews.ask(game, asker=player.id if player else client_address(request))
        if answer := reviews.answer_of(review):
            return Response(answer)
        progress = shapes.ReviewProgress(rounds=game.round_number, rounds_done=review.rounds_done)
        return Response(progress, 202, headers={"Retry-After": "1"})


class Hint(Endpoint):
    tag = "Play"

    @Operation(
        "getHint",
        "The odds and master's advice for your turn, against bots alone",
        shapes.Hint,
        PLAY,
        errors=("not_a_player", "forbidden", "game_not_active", "not_your_turn"),
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        return Response(hint(access.find(game_id), caller(request)))
