"""What tournaments need to know of clubs and seasons. The app above them fills these hooks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Expression, Q, QuerySet

from games.engine.rules import Rules
from liarsdice_server.hooks import Hook
from players.models import Player
from tournaments.models import Tournament


@dataclass(frozen=True, slots=True)
class Club:
    name: str
    rules: Rules
    # Any of the fields that a request's `clock` takes.
    clock: Mapping[str, Any]


# Given a club's id. Its owners and organisers are members too.
is_member: Hook[[UUID, Player], bool] = Hook()
organises: Hook[[UUID, Player], bool] = Hook()
by_id: Hook[[Collection[UUID]], Mapping[UUID, Club]] = Hook()
# Subqueries of one column: the ids of the player's clubs, and of those that they organise.
joined_by: Hook[[Player | Expression], QuerySet[Any]] = Hook()
organised_by: Hook[[Player | Expression], QuerySet[Any]] = Hook()

# The id of a season's club, or None if there is no such season.
club_of_season: Hook[[UUID], UUID | None] = Hook()
season_names: Hook[[Collection[UUID]], Mapping[UUID, str]] = Hook()
# The rest run in the transaction that saves the tournament, and a Problem undoes it.
# A request has put the tournament in the season that is its `season_id`. That bounds its events.
added_to_season: Hook[[Tournament], None] = Hook()
# Also given the names of the fields that changed.
edited: Hook[[Tournament, Collection[str]], None] = Hook()
# It has finished or been cancelled, and its final standings are saved.
ended: Hook[[Tournament], None] = Hook()


def among(hook: Hook[[Player | Expression], QuerySet[Any]], player: Player | Expression) -> Q:
    """Return a filter for the tournaments of the clubs that `joined_by` or `organised_by` gives."""
    found = Q(pk__in=[])
    for club_ids in hook.call_all(player):
        found |= Q(club_id__in=club_ids)
    return found
