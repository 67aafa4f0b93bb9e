"""Making, listing and looking at games."""

import hashlib
from functools import partial
from typing import Annotated, TypedDict
from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api import table_requests
from games.api.filters import GameFilters, narrowed
from games.api.game_pages import page_of_games
from games.api.retries import idempotency_key_of
from games.api.setup import NewGame, Preset, Seats, TurnSeconds, read_new_game
from games.api.table_requests import GameQuery
from games.models import Status
from games.selectors import listings
from games.selectors.shapes import GameSummary, GameView
from games.services import arranging
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Text, one_of
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.rendering import to_json
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.waiting import WaitQuery, hold
from liarsdice_server.news import wakeups
from players.authentication import caller, viewer

BY_ROLE = {"player": listings.games_of, "manager": listings.games_managed_by}


class StatusQuery(PageQuery):
    status: Annotated[str, one_of(Status.values)] | None = None


class LobbyQuery(StatusQuery):
    preset: Preset | None = None
    max_seats: Seats | None = None
    turn_seconds: TurnSeconds | None = None
    min_turn_seconds: TurnSeconds | None = None
    max_turn_seconds: TurnSeconds | None = None


class RoleQuery(GameFilters):
    role: Annotated[str, one_of(BY_ROLE)] = Field(
        "player", description="`manager`: made for others."
    )


class MyGamesQuery(StatusQuery, WaitQuery, RoleQuery):
    since: Text = Field(
        "", max_length=100, description="From an earlier answer: wait until the list differs."
    )
    turn: Annotated[str, one_of(["mine"])] | None = Field(
        None, description="Only games in which you are to move."
    )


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
    )
    def get(self, request: Request, query: LobbyQuery) -> Response:
        lobby = {
            name: value for name, value in query.given().items() if name in listings.LOBBY_FILTERS
        }
        games = listings.public_games(status=query.status, **lobby)
        show = partial(listings.summary, viewer=viewer(request))
        return Response(page(request, query, games, show))

    @Operation(
        "createGame",
        "Make a table, for yourself or for others",
        GameView,
        PLAY,
        status=201,
        example={"max_seats": 3, "rules": "classic", "clock": {"turn_seconds": 3600}},
        errors=("quota_reached", "not_found", "forbidden"),
        keyed=True,
    )
    def post(self, request: Request, body: NewGame) -> Response:
        """Those named in `reserve` are invited, and their seats held. No table is made if a name
        is `unknown` (400) or cannot be invited (403): the problem lists them, the latter as
        `refused`."""
        player = caller(request)
        setup, reserve = read_new_game(body, player)
        table = arranging.create(
            player=player,
            setup=setup,
            sit=body.sit,
            reserve=reserve,
            idempotency_key=idempotency_key_of(request, body),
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
        conditional=True,
    )
    def get(self, request: Request, game_id: UUID, query: GameQuery) -> HttpResponse:
        table = table_requests.visible_table(request, game_id, query)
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
    )
    def get(self, request: Request, query: MyGamesQuery) -> Response:
        player = caller(request)
        games = BY_ROLE[query.role](player, status=query.status, mine=query.turn is not None)
        listed = page_of_games(request, query, narrowed(games, query))
        since = _digest(to_json(listed["results"]))
        response = Response({**listed, "since": since})
        wait = query.wait if since == query.since else 0
        return hold(request, response, wakeups.player_topic(player.id), wait)
