"""Seasons as one viewer sees them, alone or in a list."""

from collections.abc import Collection
from typing import Any, cast
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from clubs import schedule
from clubs.models import Evening, Membership, Season, Standing
from clubs.models.club import ORGANISING
from clubs.selectors import season_calendars, seasons
from clubs.selectors.season_shapes import (
    EventSettings,
    SeasonEvent,
    SeasonPart,
    SeasonSummary,
    SeasonView,
)
from players.models import Player
from players.selectors import card
from tournaments.services import plans


def listed(rows: QuerySet[Season]) -> QuerySet[Any]:
    """Return the seasons with all that `summary` reads, in three queries however many there are."""
    to_settle = Evening.objects.filter(settled=False).select_related("tournament")
    won = Standing.objects.filter(won=True).select_related("player").order_by("id")
    return rows.prefetch_related(
        Prefetch("evenings", to_settle, to_attr="to_settle"),
        Prefetch("standings", won, to_attr="winners"),
    )


def entered_by(viewer: Player | None, club_id: UUID) -> set[UUID]:
    if viewer is None:
        return set()
    entries = viewer.entries.filter(tournament__club_id=club_id, withdrawn_because="")
    return set(entries.values_list("tournament", flat=True))


def summary(row: Any, entered: Collection[UUID]) -> SeasonSummary:
    """Describe a season, given its row from `listed`."""
    season: Season = row
    following = seasons.next_of(seasons.by_date(row.to_settle))
    return {
        "id": season.id,
        "club_id": season.club_id,
        "name": season.title,
        "status": season.status,
        "first_at": season.first_at.isoformat(),
        "time_zone": season.time_zone,
        "every_days": season.every_days,
        "best": season.best,
        "next_event": _event(following, entered) if following else None,
        "winners": [card(standing.player) for standing in row.winners],
        "created_at": season.created_at,
        "ended_at": season.ended_at,
    }


def view(season_id: UUID, viewer: Player | None, base_url: str) -> SeasonView:
    season = listed(Season.objects.select_related("club")).get(id=season_id)
    entered = entered_by(viewer, season.club_id)
    chosen = plans.as_fields(seasons.plan_of(season))
    chosen["name"] = chosen["name"] or None
    own = Membership.objects.filter(club=season.club_id, player=viewer).first() if viewer else None
    return {
        **summary(season, entered),
        "club_name": season.club.title,
        "tournament": cast(EventSettings, {k: chosen[k] for k in EventSettings.__annotations__}),
        "events": [_event(evening, entered) for evening in seasons.evenings_of(season)],
        "takes_events": not season.stopped,
        "you": _part(season, own, base_url) if own else None,
    }


def _part(season: Season, membership: Membership, base_url: str) -> SeasonPart:
    ending = f"calendar.ics?key={season_calendars.key_of(membership)}"
    return {
        "organiser": membership.role in ORGANISING,
        "calendar_url": f"{base_url}/api/v1/seasons/{season.id}/{ending}",
        "club_calendar_url": f"{base_url}/api/v1/clubs/{season.club_id}/{ending}",
    }


def _event(evening: Evening, entered: Collection[UUID]) -> SeasonEvent:
    tournament, starts_at = evening.tournament, evening.starts_at
    why = tournament.cancelled_because if tournament else evening.called_off
    return {
        "number": evening.number,
        "name": seasons.name_of(evening),
        "starts_at": starts_at,
        "local_starts_at": schedule.local_of(starts_at, evening.season.time_zone).isoformat(),
        "tournament_id": evening.tournament_id,
        "status": evening.status,
        "cancelled_because": why or None,
        "extra": evening.index is None,
        "moved": evening.moved,
        "entered": evening.tournament_id in entered,
    }
