"""The leaderboard."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import parse_query
from liarsdice_server.http.paging import Cursors, Page, PageQuery
from liarsdice_server.http.scopes import READ
from players import ratings
from players.leaderboard import Moment, Rank, ranked
from players.models import Rating
from players.ratings import RatingCard
from players.selectors import PlayerCard, card


class Ranking(RatingCard):
    player: PlayerCard


class LeaderboardQuery(PageQuery):
    established = serializers.BooleanField(required=False, help_text="Only those that are, or not.")
    automated = serializers.BooleanField(default=False, help_text="The programs' own board.")


def _ranking(rating: Rating) -> Ranking:
    return {"player": card(rating.player), **ratings.rating_card(rating)}


class Leaderboard(Endpoint):
    tag = "Players"

    @Operation(
        "getLeaderboard",
        "Rated players, best first, with the established ahead of the rest",
        Page[Ranking],
        READ,
        public=True,
        query=LeaderboardQuery,
    )
    def get(self, request: Request) -> Response:
        query, cursors = parse_query(LeaderboardQuery, request), Cursors(request, "leaderboard")
        place, limit = cursors.read(query), query["limit"]
        moment, below = (Moment(*place[0]), Rank(*place[1])) if place else (Moment.now(), None)
        board = {"established": query.get("established"), "automated": query["automated"]}
        rows = ranked(moment, below=below, count=limit + 1, **board)
        following = cursors.link([moment, rows[limit - 1][0]]) if len(rows) > limit else None
        return Response({"results": [_ranking(row) for _, row in rows[:limit]], "next": following})
