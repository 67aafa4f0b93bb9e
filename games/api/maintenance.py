"""Whether the operator has paused all clocks."""

from rest_framework.request import Request
from rest_framework.response import Response

from games.selectors import pauses
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ


class Maintenance(Endpoint):
    tag = "Tables"

    @Operation(
        "getMaintenance", "Whether all clocks are paused", pauses.Maintenance, READ, public=True
    )
    def get(self, request: Request) -> Response:
        """Moves are taken meanwhile. Your stream's `maintenance` event tells of each change."""
        return Response(pauses.maintenance(pauses.Pauses.current().since))
