"""Server-sent event streams."""

from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from games.api import table_requests
from games.api.table_requests import GameQuery
from games.live.game_feed import GameFeed
from games.live.player_feed import PlayerFeed
from games.selectors import access
from languages.messages import because
from liarsdice_server.http import waiting
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Number, Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.scopes import READ, Credential
from liarsdice_server.news import wakeups
from liarsdice_server.problems import invalid
from players.api.languages import LanguageCode
from players.authentication import StreamAuthentication, caller, credential, viewer


class TicketQuery(Input):
    ticket: Text | None = Field(
        None, description="From POST /me/stream-tickets, in place of a token."
    )
    # The middleware reads it, so that it holds for a refusal too.
    language: LanguageCode | None = Field(None, description="In place of `Accept-Language`.")


class GameStreamQuery(GameQuery, TicketQuery):
    after: Number = Field(0, ge=0, description="Unless Last-Event-ID is sent.")


class Stream(Endpoint):
    tag = "Waiting"
    authentication_classes = (StreamAuthentication,)


class GameStream(Stream):
    @Operation(
        "streamGame",
        "The log as server-sent events",
        waiting.Feed,
        READ,
        public=True,
    )
    def get(self, request: Request, game_id: UUID, query: GameStreamQuery) -> HttpResponse:
        """Each message's `id` is the event's `seq`, and its `data` is the event. The game is over
        only if the last event was `game_finished` or `game_cancelled`: after any other ending,
        reconnect with `Last-Event-ID`. A reconnect past the last event gets 204."""
        table = table_requests.visible_table(request, game_id, query)
        game = table.game
        after = min(_last_event_id(request, query.after), game.version)
        if game.over and after == game.version:
            return HttpResponse(status=204, content_type=waiting.EVENT_STREAM)
        feed = GameFeed(
            game_id=game_id,
            after=after,
            admitted=access.sees_for_good(table, viewer(request)),
            credential=request.auth if isinstance(request.auth, Credential) else None,
            invite_code=query.invite_code,
        )
        return waiting.stream(request, feed, wakeups.game_topic(game_id))


def _last_event_id(request: Request, default: int) -> int:
    given = request.META.get("HTTP_LAST_EVENT_ID", "").strip()
    if given and not (given.isascii() and given.isdigit() and len(given) < 20):
        raise invalid(
            {"Last-Event-ID": [because("not_an_event_seq", "Must be the `seq` of an event.")]}
        )
    return int(given) if given else default


class MyStream(Stream):
    @Operation("streamMine", "All that concerns you, as one stream", waiting.Feed, READ)
    def get(self, request: Request, query: TicketQuery) -> HttpResponse:
        """Named events. `game` is a summary of each live or just-ended game on connecting, and
        then of each that changes. `invitation` is an InvitationCard, `match` a TicketCard,
        `message` a MessageCard, and `rematch` has `game_id` and `rematch_id`. Four have only
        `game_id`: `invitation_closed`, `removed`, `invitations` when those of your own table
        change, and `talk_changed` when a message is hidden or erased. `tournament_changed` has
        `tournament_id`, `status`, and your `withdrawn_because`, `eliminated` and `invited`.
        `maintenance` has `paused` and `since`. Ignore a name that you do not know."""
        topic = wakeups.player_topic(caller(request).id)
        return waiting.stream(request, PlayerFeed(credential(request)), topic)
