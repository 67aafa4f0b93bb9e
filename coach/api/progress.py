"""A player's own progress."""

from rest_framework.request import Request
from rest_framework.response import Response

from coach.selectors.progress import Progress, progress_of
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ
from players.authentication import caller


class MyProgress(Endpoint):
    tag = "History"

    @Operation(
        "getMyProgress",
        "Your record against the bots, and the errors and habits in your reviewed games",
        Progress,
        READ,
    )
    def get(self, request: Request) -> Response:
        return Response(progress_of(caller(request)))
