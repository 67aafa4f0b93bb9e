"""Table talk."""

from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.retries import idempotency_key_of
from games.selectors import access, social
from games.selectors.social import MessageCard, ReportCard
from games.services import talk
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Line, LineOrBlank, Number
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.waiting import WaitQuery, hold
from liarsdice_server.news import wakeups
from players.authentication import caller

MAX_LENGTH = 500


class NewMessage(Input):
    text: Line = Field(max_length=MAX_LENGTH, description="Line breaks become spaces.")


class NewReport(Input):
    reason: LineOrBlank = Field("", max_length=MAX_LENGTH)


class MessagesQuery(PageQuery, WaitQuery):
    after: Number = Field(0, ge=0, description="The last `number` that you have.")


class Messages(Endpoint):
    tag = "Table talk"

    @Operation(
        "listMessages",
        "The table's talk, oldest first",
        Page[MessageCard],
        READ,
        errors=("not_a_player",),
    )
    def get(self, request: Request, game_id: UUID, query: MessagesQuery) -> Response:
        player = caller(request)
        access.require_seat(access.find(game_id), player)
        rows = social.messages_for(player).filter(game=game_id, number__gt=query.after)
        listed = page(request, query, rows.order_by("number"), social.message_card)
        wait = 0 if listed["results"] else query.wait
        return hold(request, Response(listed), wakeups.talk_topic(game_id), wait)

    @Operation(
        "postMessage",
        "Say something to the table",
        MessageCard,
        PLAY,
        status=201,
        example={"text": "Four sixes? Really?"},
        errors=("not_a_player",),
        keyed=True,
        admit=table_requests.seated,
    )
    def post(self, request: Request, game_id: UUID, body: NewMessage) -> Response:
        message = talk.say(
            game_id=game_id,
            player=caller(request),
            idempotency_key=idempotency_key_of(request, body),
            text=body.text,
        )
        return Response(social.message_card(message), 201)


class MessageReport(Endpoint):
    tag = "Table talk"

    @Operation(
        "reportMessage",
        "Report a message to the operator",
        None,
        PLAY,
        status=204,
        example={"reason": "Abusive"},
        errors=("not_a_player",),
        keyed=True,
        admit=table_requests.seated,
    )
    def post(self, request: Request, game_id: UUID, message_id: UUID, body: NewReport) -> Response:
        talk.report(
            game_id=game_id,
            message_id=message_id,
            player=caller(request),
            idempotency_key=idempotency_key_of(request, body),
            reason=body.reason,
        )
        return Response(status=204)


class MyReports(Endpoint):
    tag = "Table talk"

    @Operation(
        "listReports",
        "The messages that you have reported at this table",
        Page[ReportCard],
        READ,
        errors=("not_a_player",),
    )
    def get(self, request: Request, game_id: UUID, query: PageQuery) -> Response:
        player = caller(request)
        access.require_seat(access.find(game_id), player)
        rows = social.reports_by(player, game_id)
        return Response(page(request, query, rows, social.report_card))
