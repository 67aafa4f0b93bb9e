"""One evening at a time: add it, move it, call it off, and follow what is done to its tournament.

The functions that take a season need its lock, so they are run by `seasons.change`.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from django.db.models import F, Max

from clubs import schedule
from clubs.models import Club, Evening, Season
from clubs.models.season import MAX_EVENINGS
from clubs.selectors import seasons
from clubs.services import season_sweep
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Invalid, Problem, invalid
from tournaments.models import Status, Tournament
from tournaments.selectors import access as tournament_access
from tournaments.services import editing, plans

IN_THE_PAST = because("evening_in_the_past", "That would put an evening to come in the past.")


def season_over() -> Problem:
    return Problem("tournament_not_open", because("season_over", "This season is over."))


def _started() -> Problem:
    return Problem("tournament_not_open", because("evening_started", "That evening has started."))


def require_room(club: Club) -> None:
    limits.require_quota("club_seasons", club.seasons.filter(ended_at=None).count)


def check_start(season: Season, local: datetime, field: str = "starts_at") -> None:
    try:
        plans.check_start(schedule.moment_of(local, season.time_zone))
    except Invalid as refusal:
        raise invalid({field: refusal.errors["starts_at"]}) from None


def _local(season: Season, when: datetime) -> datetime:
    local = schedule.local_of(when, season.time_zone) if when.tzinfo else when
    check_start(season, local)
    return local


def _find(season: Season, number: int) -> Evening:
    evening = season.evenings.filter(number=number).first()
    if evening is None:
        raise Problem("not_found", because("no_such_evening", "That season has no such evening."))
    if evening.tournament_id:
        evening.tournament = tournament_access.lock(evening.tournament_id)
    return evening


def _reopen(season: Season) -> None:
    """Let a season that merely ran out of evenings have another, as when its last was missed."""
    if season.stopped:
        raise season_over()
    if season.ended_at:
        require_room(season.club)
        season.ended_at, season.wake_at = None, timekeeping.now()
        season.standings.filter(won=True).update(won=False)


def append(season: Season, evenings: Sequence[Evening]) -> None:
    _reopen(season)
    if season.evenings.count() + len(evenings) > MAX_EVENINGS:
        most = because("season_full", "A season may have at most {limit} evenings. Make another.")
        raise Problem("quota_reached", most(limit=MAX_EVENINGS))
    last = season.evenings.aggregate(last=Max("number", default=0))["last"]
    for number, evening in enumerate(evenings, last + 1):
        evening.season, evening.number = season, number
    Evening.objects.bulk_create(evenings)


def add(season: Season, when: datetime) -> None:
    append(season, [Evening.at(_local(season, when))])


def move(season: Season, number: int, when: datetime) -> None:
    """Move an evening. One that was called off is put back on, with a new tournament."""
    evening, local = _find(season, number), _local(season, when)
    if evening.status == Status.CANCELLED:
        _reopen(season)
        evening.tournament, evening.called_off, evening.settled = None, "", False
        evening.reminded_of = None
        # Calendars have counted its cancellation.
        evening.sequence += 1
        evening.save()
    elif not evening.to_come:
        raise _started()
    reschedule(evening, local, moved=True)


def reschedule(evening: Evening, local: datetime, *, moved: bool) -> None:
    """Give an evening a new time. Its tournament, if it has one, must be locked."""
    if tournament := evening.tournament:
        starts_at = schedule.moment_of(local, evening.season.time_zone)
        editing.edit(tournament, replace(plans.of(tournament), starts_at=starts_at))
    _save_time(evening, local, moved=moved)


def _save_time(evening: Evening, local: datetime, *, moved: bool) -> None:
    Evening.objects.filter(id=evening.id).update(
        day=local.date(), time=local.time(), moved=moved, sequence=F("sequence") + 1
    )


def call_off(season: Season, number: int) -> None:
    evening = _find(season, number)
    if evening.to_come:
        season_sweep.call_off(evening, "organiser")
    elif evening.status != Status.CANCELLED:
        raise _started()


def adopt(tournament: Tournament) -> None:
    """Make an extra evening of a tournament that a request has put in a season."""
    assert tournament.season_id is not None
    season = seasons.lock(tournament.season_id)
    limits.spend(("season_change", season.id))
    local = schedule.local_of(tournament.starts_at or timekeeping.now(), season.time_zone)
    append(season, [Evening.at(local, tournament=tournament)])
    season.revision += 1
    season.wake_at = timekeeping.now()
    season.save()


def follow_edit(tournament: Tournament, changed: Collection[str]) -> None:
    """Keep an evening in step with its tournament, whose lock is held."""
    evening = Evening.objects.filter(tournament=tournament).select_related("season").first()
    if evening and "starts_at" in changed and tournament.starts_at:
        local = schedule.local_of(tournament.starts_at, evening.season.time_zone)
        _save_time(evening, local, moved=True)
        season_sweep.wake(evening.season_id)


def follow_end(tournament: Tournament) -> None:
    if tournament.season_id:
        season_sweep.wake(tournament.season_id)
