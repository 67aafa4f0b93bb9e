"""Making, listing and looking at games."""

import hashlib
from typing import Annotated, TypedDict
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import entrance
from games.api.entrance import GameQuery
from games.api.setup import NewGame, preset_field, seats_field, setup_from, turn_seconds_field
from games.models import Status
from games.selectors import listings
from games.selectors.shapes import GameSummary, GameView
from games.services import tables
from liarsdice_server import wakeups
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Text, Word, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.rendering import to_json
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.waiting import WaitQuery, hold
from players.authentication import caller, viewer


class StatusQuery(PageQuery):
    status = Word(Status.values, required=False)


class LobbyQuery(StatusQuery):
    preset = preset_field(required=False)
    max_seats = seats_field(required=False)
    turn_seconds = turn_seconds_field(required=False)
    min_turn_seconds = turn_seconds_field(required=False)
    max_turn_seconds = turn_seconds_field(required=False)


class MyGamesQuery(StatusQuery, WaitQuery):
    since = Text(
        default="", max_length=100, help_text="From an earlier answer: wait until the list differs."
    )
    turn = Word(["mine"], required=False, help_text="Only games in which you are to move.")


class MyGamesPage(TypedDict):
    results: list[GameSummary]
    next: str | None
    since: Annotated[str, "Give it back, with `wait`, to hear when this list changes."]


def _digest(body: bytes) -> str:
    return hashlib.blake2b(body, digest_size=16).hexdigest()


class Games(Endpoint):
    tag = "Tables"

    @Operation(
        "listGames",
        "Public games, newest first; with `status=waiting`, the lobby",
        Page[GameSummary],
        READ,
        public=True,
        query=LobbyQuery,
    )
    def get(self, request: Request) -> Response:
        query = parse_query(LobbyQuery, request)
        lobby = {name: query[name] for name in listings.LOBBY_FILTERS if name in query}
        games = listings.public_games(status=query.get("status"), **lobby)
        return Response(page(request, query, games, lambda g: listings.summary(g, viewer(request))))

    @Operation(
        "createGame",
        "Make a table, and take seat 0",
        GameView,
        PLAY,
        status=201,
        body=NewGame,
        example={"max_seats": 3, "rules": "classic", "clock": {"turn_seconds": 3600}},
        errors=("quota_reached",),
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        setup = setup_from(parse(NewGame, request))
        retry = entrance.retry_of(request, {"setup": setup})
        table = tables.create(player=caller(request), setup=setup, retry=retry)
        response = entrance.show(request, table, 201)
        response["Location"] = f"{request.path}/{table.game.id}"
        return response


class OneGame(Endpoint):
    tag = "Play"

    @Operation(
        "getGame",
        "The game as you see it",
        GameView,
        READ,
        public=True,
        query=GameQuery,
        conditional=True,
    )
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        table = entrance.visible_table(request, game_id, parse_query(GameQuery, request))
        body = to_json(entrance.show(request, table).data)
        # A hash of this viewer's own body can betray nothing that the body does not.
        tag = f'"{_digest(body)}"'
        held = request.META.get("HTTP_IF_NONE_MATCH", "")
        headers = {"ETag": tag, "Cache-Control": "private, no-cache"}
        if tag.strip('"') in held or held.strip() == "*":
            return HttpResponse(b"", "application/json", status=304, headers=headers)
        return HttpResponse(body, "application/json", headers=headers)


class MyGames(Endpoint):
    tag = "Play"

    @Operation(
        "listMyGames",
        "Your games, your turns first",
        MyGamesPage,
        READ,
        query=MyGamesQuery,
    )
    def get(self, request: Request) -> Response:
        player, query = caller(request), parse_query(MyGamesQuery, request)
        games = listings.games_of(player, status=query.get("status"), mine="turn" in query)
        listed = page(request, query, games, lambda game: listings.summary(game, player))
        since = _digest(to_json(listed["results"]))
        response = Response(MyGamesPage(**listed, since=since))
        wait = query["wait"] if since == query["since"] else 0
        return hold(request, response, wakeups.player_topic(player.id), wait)
