"""The leaderboard."""

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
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
    established: bool | None = Field(None, description="Only those that are, or not.")
    automated: bool = Field(False, description="The programs' own board.")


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
    )
    def get(self, request: Request, query: LeaderboardQuery) -> Response:
        cursors = Cursors(request, "leaderboard")
        place, limit = cursors.read(query), query.limit
        moment, below = (Moment(*place[0]), Rank(*place[1])) if place else (Moment.now(), None)
        rows = ranked(
            moment,
            below=below,
            count=limit + 1,
            established=query.established,
            automated=query.automated,
        )
        following = cursors.link([moment, rows[limit - 1][0]]) if len(rows) > limit else None
        return Response({"results": [_ranking(row) for _, row in rows[:limit]], "next": following})
