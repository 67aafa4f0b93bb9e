"""A game's rounds, log and export."""

from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.event_shapes import GAME_EVENT
from games.api.table_requests import GameQuery
from games.engine.record import RoundRecord
from games.selectors import history
from games.selectors.shapes import GameExport
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Number
from liarsdice_server.http.paging import Page, PageQuery, link, page
from liarsdice_server.http.scopes import READ
from liarsdice_server.http.waiting import WaitQuery, hold
from liarsdice_server.news import wakeups
from players.authentication import viewer


class RoundsQuery(GameQuery, PageQuery):
    pass


class EventsQuery(GameQuery, WaitQuery):
    after: Number = Field(0, ge=0, description="The last `seq` that you have.")
    limit: Number = Field(500, ge=1, le=1000, description="Events in a page.")


class Rounds(Endpoint):
    tag = "History"

    @Operation(
        "listRounds",
        "Each round's bids, and its hands once it has ended",
        Page[RoundRecord],
        READ,
        public=True,
    )
    def get(self, request: Request, game_id: UUID, query: RoundsQuery) -> Response:
        rules = table_requests.visible_table(request, game_id, query).rules
        rounds = history.rounds().filter(game=game_id)
        return Response(page(request, query, rounds, lambda row: history.round_record(row, rules)))


class Events(Endpoint):
    tag = "History"

    @Operation(
        "listEvents",
        "The log, oldest first",
        Page[GAME_EVENT],  # type: ignore[valid-type]
        READ,
        public=True,
    )
    def get(self, request: Request, game_id: UUID, query: EventsQuery) -> Response:
        version = table_requests.visible_table(request, game_id, query).game.version
        if query.after >= version:
            nothing = Response({"results": [], "next": None})
            return hold(request, nothing, wakeups.game_topic(game_id), query.wait)
        events = history.log_after(game_id, query.after, query.limit)
        last = events[-1]["seq"]
        following = link(request, after=last) if last < version else None
        return Response({"results": events, "next": following})


class Export(Endpoint):
    tag = "History"

    @Operation(
        "exportGame",
        "The whole of an ended game, as one record",
        GameExport,
        READ,
        public=True,
        errors=("game_not_over",),
    )
    def get(self, request: Request, game_id: UUID, query: GameQuery) -> Response:
        table = table_requests.visible_table(request, game_id, query)
        return Response(history.export(table.game, table.seats, viewer(request)))
