"""Players' public records, and the parts of an account that reach into its games."""

from functools import partial
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.filters import GameFilters, narrowed
from games.api.game_pages import page_of_games
from games.api.games import StatusQuery
from games.selectors import careers, history, listings, personal_data, profiles
from games.selectors.careers import HeadToHead
from games.selectors.personal_data import PersonalData
from games.selectors.profiles import Profile
from games.selectors.shapes import GameSummary
from games.services import closing
from liarsdice_server import limits
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT, READ
from players import ratings
from players.api import accounts as account_api
from players.api.fields import Password
from players.authentication import caller, viewer
from players.models import Player
from players.ratings import RatingStep

EXPORTED_GAMES = 50


class Closing(Input):
    password: Password | None = Field(None, description="Needed unless you are a guest.")


class PlayerGamesQuery(StatusQuery, GameFilters):
    pass


class OnePlayer(Endpoint):
    tag = "Players"

    @Operation("getPlayer", "A player's rating and statistics", Profile, READ, public=True)
    def get(self, request: Request, player_id: UUID) -> Response:
        return Response(profiles.profile(profiles.find(player_id)))


class PlayerGames(Endpoint):
    tag = "Players"

    @Operation(
        "listPlayerGames",
        "A player's public games: live ones, then from the last to end",
        Page[GameSummary],
        READ,
        public=True,
    )
    def get(self, request: Request, player_id: UUID, query: PlayerGamesQuery) -> Response:
        games = listings.public_games_of(profiles.find(player_id), status=query.status)
        return Response(page_of_games(request, query, narrowed(games, query)))


class Versus(Endpoint):
    tag = "Players"

    @Operation(
        "getHeadToHead", "One player's record against another", HeadToHead, READ, public=True
    )
    def get(self, request: Request, player_id: UUID, other_id: UUID) -> Response:
        """Of the finished games that they both sat in, only those that you may see are counted."""
        player, other = profiles.find(player_id), profiles.find(other_id)
        return Response(careers.head_to_head(player, other, viewer(request)))


class PlayerRatings(Endpoint):
    tag = "Players"

    @Operation(
        "listPlayerRatings",
        "A player's rating after each rated game, newest first",
        Page[RatingStep],
        READ,
        public=True,
    )
    def get(self, request: Request, player_id: UUID, query: PageQuery) -> Response:
        player = profiles.find(player_id)
        return Response(page(request, query, ratings.history_of(player), ratings.rating_step))


class MyData(Endpoint):
    tag = "Account"

    @Operation("exportAccount", "All of your data", PersonalData, ACCOUNT)
    def get(self, request: Request, query: PageQuery) -> Response:
        return export_of(request, query, caller(request))


def export_of(request: Request, query: PageQuery, player: Player) -> Response:
    limits.spend(("export", player.id))
    query = query.model_copy(update={"limit": min(query.limit, EXPORTED_GAMES)})
    show = partial(history.export_of_prefetched, viewer=player)
    games = page(request, query, personal_data.games_in_full(player), show)
    return Response(personal_data.personal_data(player, games))


class Me(account_api.Me):
    # The players app cannot import games, so this method is added here.
    @Operation(
        "closeAccount",
        "Resign your live games, and erase your account",
        None,
        ACCOUNT,
        status=204,
        example={"password": "a long secret phrase"},
        errors=("forbidden",),
    )
    def delete(self, request: Request, body: Closing) -> Response:
        account_api.prove_ownership(request, body.password, "password")
        closing.close_account(player=caller(request))
        return Response(status=204)
