"""Pages of one player's games, whose order changes with every move.

A player's games that were live when the first page was read can overtake one another, so the cursor
names those that it has shown. The rest had ended, and keep their order for good.
"""

from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from rest_framework.request import Request

from games.selectors.listings import summary
from games.selectors.shapes import GameSummary
from liarsdice_server import timekeeping
from liarsdice_server.http.paging import Cursors, Page, PageQuery, after, key_of
from players.authentication import viewer

# An ending is stamped before it commits.
SETTLING = timedelta(seconds=30)
# A cursor must fit in a URL. Past this many, the other live games come newest first.
MOST_NAMED = 200
NAME_DIGITS = 12
NEWEST_FIRST, LAST_TO_END_FIRST = ["-created_at", "id"], ["-until", "-created_at", "id"]


@dataclass(slots=True)
class Place:
    # Games that had ended by then keep their order.
    settled: str
    named: list[str] = field(default_factory=list)
    live_key: list[str] | None = None
    ended_key: list[str] | None = None


def page_of_games(request: Request, query: PageQuery, games: QuerySet[Any]) -> Page[GameSummary]:
    """Return one page. `games` must be sorted by `-until` first, as the listings give them."""
    cursors, limit = Cursors(request, "games of a player"), query.limit
    saved = cursors.read(query)
    place = (
        Place(**saved) if saved else Place(settled=str(_minute_of(timekeeping.now() - SETTLING)))
    )
    found = _continue(games, place, limit + 1) if saved else list(games[: limit + 1])
    results = [summary(game, viewer(request)) for game in found[:limit]]
    if len(found) <= limit:
        return {"results": results, "next": None}
    by_name = len(place.named) < MOST_NAMED
    for game in found[:limit]:
        if game.until <= datetime.fromisoformat(place.settled):
            place.ended_key, place.named = key_of(game, LAST_TO_END_FIRST), []
        elif by_name:
            place.named.append(game.id.hex[:NAME_DIGITS])
        else:
            place.live_key = key_of(game, NEWEST_FIRST)
    return {"results": results, "next": cursors.link(asdict(place))}


def _minute_of(moment: datetime) -> datetime:
    """Round down to the minute, so that asking twice gives the same link."""
    return moment.replace(second=0, microsecond=0)


def _continue(games: QuerySet[Any], place: Place, count: int) -> list[Any]:
    ended = games.filter(until__lte=place.settled).order_by(*LAST_TO_END_FIRST)
    if place.ended_key:
        return list(ended.filter(after(LAST_TO_END_FIRST, place.ended_key))[:count])
    live = games.filter(until__gt=place.settled)
    if len(place.named) >= MOST_NAMED:
        live = live.order_by(*NEWEST_FIRST)
    if place.live_key:
        live = live.filter(after(NEWEST_FIRST, place.live_key))
    named = set(place.named)
    unshown = [g for g in live[: count + len(named)] if g.id.hex[:NAME_DIGITS] not in named][:count]
    return unshown + list(ended[: count - len(unshown)])
