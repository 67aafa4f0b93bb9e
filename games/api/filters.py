"""The filters that a player's lists and exports of games share."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from pydantic import Field

from games.api.setup import Preset
from games.models import NEVER, Seat
from games.selectors import profiles
from languages.messages import because
from liarsdice_server.http.field_types import DateOrMoment, Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.problems import invalid


class GameFilters(Input):
    opponent: Text | None = Field(
        None, max_length=200, description="The id or name of another player."
    )
    preset: Preset | None = None
    rated: bool | None = None
    ended_after: DateOrMoment | None = Field(
        None, description="A date or a time; in UTC if it has no zone."
    )
    ended_before: DateOrMoment | None = Field(
        None, description="A date stands for its first moment in UTC."
    )


def narrowed(games: QuerySet[Any], query: GameFilters) -> QuerySet[Any]:
    """Apply the filters to one player's games, which have `until` and `whose` as listings do.

    Each filter is a range of the index on the player's seats, or one look at a row in that range.
    """
    if query.opponent is not None:
        opponent = profiles.by_id_or_name(query.opponent)
        if opponent is None:
            raise invalid(
                {"opponent": [because("unknown_opponent", "No player has that id or name.")]}
            )
        seats = Seat.objects.filter(game=OuterRef("id"), player=opponent)
        games = games.filter(Exists(seats.exclude(player=OuterRef("whose"))))
    if query.preset:
        games = games.filter(rules__preset=query.preset)
    if query.rated is not None:
        games = games.filter(rated=query.rated)
    if query.ended_after:
        games = games.filter(until__gt=query.ended_after, until__lt=NEVER)
    if query.ended_before:
        games = games.filter(until__lt=min(query.ended_before, NEVER))
    return games
