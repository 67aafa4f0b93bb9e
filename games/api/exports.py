"""Many finished games in one download."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request

from games.api.filters import narrowed
from games.api.games import BY_ROLE, RoleQuery
from games.live.export_feed import ExportFeed
from games.selectors.shapes import GameExport
from liarsdice_server import limits
from liarsdice_server.http import waiting
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ, Credential
from players.authentication import caller, holder_of
from players.models import Player


def download(
    request: Request,
    games: QuerySet[Any],
    name: str,
    admit: Callable[[Player | None], object] = lambda viewer: None,
) -> HttpResponse:
    """Send the games in parts. The token and `admit` are checked again before each part."""
    token = request.auth if isinstance(request.auth, Credential) else None

    def reader() -> Player | None:
        viewer = holder_of(token) if token else None
        admit(viewer)
        return viewer

    limits.spend(("bulk_export", request.user.pk if request.user else client_address(request)))
    feed = ExportFeed(games, reader)
    response = waiting.download(request, feed)
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.ndjson"))
    response["X-Total-Count"] = feed.total
    return response


class MyExports(Endpoint):
    tag = "History"

    @Operation(
        "exportMyGames",
        "Your finished games, one export to a line, from the first to end",
        GameExport,
        READ,
        media_type=waiting.NDJSON,
    )
    def get(self, request: Request, query: RoleQuery) -> HttpResponse:
        """If it is cut short, carry on with `ended_after` set to your last line's `ended_at`."""
        games = narrowed(BY_ROLE[query.role](caller(request)), query)
        return download(request, games, "games")
