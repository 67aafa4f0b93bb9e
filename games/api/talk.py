"""Table talk."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.selectors import access, social
from games.selectors.social import MessageCard, ReportCard
from games.services import talk
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Line, Strict, WholeNumber, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.waiting import WaitQuery, hold
from liarsdice_server.news import wakeups
from players.authentication import caller

MAX_LENGTH = 500


class NewMessage(Strict):
    text = Line(max_length=MAX_LENGTH, help_text="Line breaks become spaces.")


class NewReport(Strict):
    reason = Line(default="", allow_blank=True, max_length=MAX_LENGTH)


class MessagesQuery(PageQuery, WaitQuery):
    after = WholeNumber(default=0, min_value=0, help_text="The last `number` that you have.")


class Messages(Endpoint):
    tag = "Table talk"

    @Operation(
        "listMessages",
        "The table's talk, oldest first",
        Page[MessageCard],
        READ,
        query=MessagesQuery,
        errors=("not_a_player",),
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        player, query = caller(request), parse_query(MessagesQuery, request)
        access.require_seat(access.find(game_id), player)
        rows = social.messages_for(player).filter(game=game_id, number__gt=query["after"])
        listed = page(request, query, rows.order_by("number"), social.message_card)
        wait = 0 if listed["results"] else query["wait"]
        return hold(request, Response(listed), wakeups.talk_topic(game_id), wait)

    @Operation(
        "postMessage",
        "Say something to the table",
        MessageCard,
        PLAY,
        status=201,
        body=NewMessage,
        example={"text": "Four sixes? Really?"},
        errors=("not_a_player",),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        fields, idempotency_key = table_requests.read(NewMessage, request, game_id)
        message = talk.say(
            game_id=game_id, player=caller(request), idempotency_key=idempotency_key, **fields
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
        body=NewReport,
        example={"reason": "Abusive"},
        errors=("not_a_player",),
        keyed=True,
    )
    def post(self, request: Request, game_id: UUID, message_id: UUID) -> Response:
        fields, idempotency_key = table_requests.read(NewReport, request, game_id)
        talk.report(
            game_id=game_id,
            message_id=message_id,
            player=caller(request),
            idempotency_key=idempotency_key,
            **fields,
        )
        return Response(status=204)


class MyReports(Endpoint):
    tag = "Table talk"

    @Operation(
        "listReports",
        "The messages that you have reported at this table",
        Page[ReportCard],
        READ,
        query=PageQuery,
        errors=("not_a_player",),
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        player, query = caller(request), parse_query(PageQuery, request)
        access.require_seat(access.find(game_id), player)
        rows = social.reports_by(player, game_id)
        return Response(page(request, query, rows, social.report_card))
