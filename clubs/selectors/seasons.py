"""Finding a season, who may see it, and its evenings and plan."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from clubs.models import Club, Evening, Season
from clubs.selectors import access
from games.engine.rules import Rules
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Player
from tournaments.models import MAX_NAME_LENGTH
from tournaments.services.plans import Plan


def no_such_season() -> Problem:
    """Return the refusal, which is the same for a private club's season as for a missing one."""
    return Problem("not_found", because("no_such_season", "There is no such season."))


def _of_open_clubs() -> QuerySet[Season]:
    return Season.objects.filter(club__closed_at=None)


def find(season_id: UUID) -> Season:
    found = _of_open_clubs().select_related("club").filter(id=season_id).first()
    if found is None:
        raise no_such_season()
    return found


def lock(season_id: UUID) -> Season:
    return Season.objects.select_for_update(no_key=True).get(id=season_id)


def visible(season_id: UUID, viewer: Player | None) -> Season:
    season = find(season_id)
    if not access.may_see_inside(season.club, viewer):
        raise no_such_season()
    return season


def organised(season_id: UUID, player: Player) -> Season:
    season = visible(season_id, player)
    access.require_organiser(season.club, player)
    return season


def club_of(season_id: UUID) -> UUID | None:
    return _of_open_clubs().filter(id=season_id).values_list("club", flat=True).first()


def names(season_ids: Collection[UUID]) -> dict[UUID, str]:
    return {each.id: each.title for each in Season.objects.filter(id__in=season_ids).only("name")}


def of_club(club: Club) -> QuerySet[Season]:
    return club.seasons.order_by("-created_at", "id")


def by_date(evenings: Iterable[Evening]) -> list[Evening]:
    return sorted(evenings, key=lambda evening: (evening.starts_at, evening.number))


def evenings_of(season: Season) -> list[Evening]:
    return by_date(season.evenings.select_related("tournament"))


def next_of(evenings: Iterable[Evening]) -> Evening | None:
    return next((evening for evening in evenings if evening.to_come), None)


def plan_of(season: Season) -> Plan:
    """Return the plan of each event. Its name is blank if events are named after the season."""
    settings: dict[str, Any] = {**season.settings, "rules": Rules(**season.settings["rules"])}
    return Plan(**settings, club_id=season.club_id, season_id=season.id)


def event_name(season: Season, number: int) -> str:
    """Return a name with no word of ours in it, since it is read in every language."""
    name, ending = season.settings["name"] or season.name, f" #{number}"
    return f"{name[: MAX_NAME_LENGTH - len(ending)]}{ending}".lstrip()


def name_of(evening: Evening) -> str:
    made = evening.tournament
    return made.title if made else event_name(evening.season, evening.number)


def words_of(club: Club) -> list[str]:
    """Return what organisers have written in the club's seasons, for a report."""
    written = (
        words
        for season in of_club(club)
        for words in (season.name, season.settings["name"], season.settings["description"])
    )
    return list(filter(None, written))
