"""Making, listing and looking at games."""

import hashlib
from typing import Annotated, TypedDict
from uuid import UUID

import orjson
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.filters import GameFilters, read_filters
from games.api.fingerprints import new_game_fields
from games.api.game_pages import page_of_games, page_of_public_games
from games.api.setup import NewGame, preset_field, read_new_game, seats_field, turn_seconds_field
from games.api.table_requests import GameQuery
from games.models import Status
from games.selectors import listings
from games.selectors.first_pages import Listing
from games.selectors.shapes import GameSummary, GameView
from games.services import arranging
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Text, Word, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery
from liarsdice_server.http.rendering import to_json
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.waiting import WaitQuery, hold
from liarsdice_server.news import wakeups
from players.authentication import caller

BY_ROLE = {"player": listings.games_of, "manager": listings.games_managed_by}


class StatusQuery(PageQuery):
    status = Word(Status.values, required=False)


class LobbyQuery(StatusQuery):
    preset = preset_field(required=False)
    max_seats = seats_field(required=False)
    turn_seconds = turn_seconds_field(required=False)
    min_turn_seconds = turn_seconds_field(required=False)
    max_turn_seconds = turn_seconds_field(required=False)


class RoleQuery(GameFilters):
    role = Word(list(BY_ROLE), default="player", help_text="`manager`: made for others.")


class MyGamesQuery(StatusQuery, WaitQuery, RoleQuery):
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
        games = Listing(listings.public_games, None, {"status": query.get("status"), **lobby})
        return Response(page_of_public_games(request, query, games))

    @Operation(
        "createGame",
        "Make a table, for yourself or for others",
        GameView,
        PLAY,
        status=201,
        body=NewGame,
        example={"max_seats": 3, "rules": "classic", "clock": {"turn_seconds": 3600}},
        errors=("quota_reached", "not_found", "forbidden"),
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        """Those named in `reserve` are invited, and their seats held. No table is made if a name
        is `unknown` (400) or cannot be invited (403): the problem lists them, the latter as
        `refused`."""
        player = caller(request)
        setup, sit, reserve = read_new_game(parse(NewGame, request), player)
        idempotency_key = table_requests.idempotency_key_of(
            request, new_game_fields(setup, sit=sit, reserve=reserve)
        )
        table = arranging.create(
            player=player, setup=setup, sit=sit, reserve=reserve, idempotency_key=idempotency_key
        )
        response = table_requests.show(request, table, 201)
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
        table = table_requests.visible_table(request, game_id, parse_query(GameQuery, request))
        body = to_json(table_requests.show(request, table).data)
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
        choices = {"status": query.get("status"), "mine": "turn" in query}
        games = Listing(BY_ROLE[query["role"]], player, choices, read_filters(query))
        listed = page_of_games(request, query, games)
        rendered = to_json(listed["results"])
        since = _digest(rendered)
        response = Response({**listed, "results": orjson.Fragment(rendered), "since": since})
        wait = query["wait"] if since == query["since"] else 0
        return hold(request, response, wakeups.player_topic(player.id), wait)
