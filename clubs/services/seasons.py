"""What an organiser does to a season as a whole: make it, edit it, resume it and end it."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from clubs import schedule
from clubs.models import Club, Evening, Season
from clubs.selectors import access, seasons
from clubs.services import season_evenings, season_sweep
from games.engine.rules import as_data
from games.services.idempotency import IdempotencyKey, once
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Invalid, invalid
from players.models import Player
from tournaments.models import Phase, Tournament
from tournaments.selectors import access as tournament_access
from tournaments.services import editing, plans
from tournaments.services.plans import Plan

# Puts the settings that an organiser gave into a plan.
Amend = Callable[[Plan], Plan]

PATTERN = {"first_at", "time_zone", "every_days"}


def create(
    *,
    club_id: UUID,
    player: Player,
    chosen: Mapping[str, Any],
    events: int,
    amend: Amend,
    idempotency_key: IdempotencyKey | None = None,
) -> UUID:
    """Make a season, given its `name`, `best` and `PATTERN`."""

    @transaction.atomic
    def act() -> UUID:
        club = access.lock(club_id)
        access.require_organiser(club, player)
        now = timekeeping.now()
        season = Season(club=club, created_at=now, wake_at=now)
        _choose(season, chosen)
        season_evenings.check_start(season, season.first_at, "first_at")
        _check_best(season, events)
        season.settings = _settings(amend, plans.for_club(club.id, ""))
        if idempotency_key:
            idempotency_key.receipt(season.id).save(force_insert=True)
        season_evenings.require_room(club)
        limits.spend(("new_tournament", player.id))
        season.save(force_insert=True)
        _lengthen(season, events)
        season_sweep.advance(season)
        return season.id

    return once(idempotency_key, act, lambda made: made)


def change(
    season_id: UUID,
    player: Player,
    act: Callable[[Season], object],
    idempotency_key: IdempotencyKey | None = None,
) -> None:
    """Run an organiser's `act` under the season's lock, once for each Idempotency-Key."""

    @transaction.atomic
    def attempt() -> None:
        club = access.lock(seasons.organised(season_id, player).club_id)
        access.require_organiser(club, player)
        season = seasons.lock(season_id)
        if idempotency_key:
            idempotency_key.receipt(season.id).save(force_insert=True)
        limits.spend(("season_change", season.id))
        act(season)
        _save(season)

    once(idempotency_key, attempt, lambda _: None)


def _save(season: Season) -> None:
    season.revision += 1
    season_sweep.advance(season)


def edit(
    season: Season, chosen: Mapping[str, Any], events: int | None, amend: Amend | None
) -> None:
    """Change a season, and with it the evenings that are still to come. Run this by `change`."""
    before = copy(season)
    _choose(season, chosen)
    repatterned = any(getattr(season, name) != getattr(before, name) for name in PATTERN)
    if season.ended_at and season.best != before.best:
        raise season_evenings.season_over()
    if amend:
        season.settings = _settings(amend, seasons.plan_of(season))
    if events is not None:
        _shorten(season, events)
        _lengthen(season, events)
    if season.best != before.best:
        _check_best(season, season.evenings.count())
    for evening in seasons.evenings_of(season):
        if evening.tournament_id:
            _amend_event(season, evening, amend, seasons.event_name(before, evening.number))
        if repatterned and evening.to_come and evening.timed:
            _follow_pattern(season, evening)


def _choose(season: Season, chosen: Mapping[str, Any]) -> None:
    for name, value in chosen.items():
        if name != "first_at":
            setattr(season, name, value)
    if first := chosen.get("first_at"):
        season.first_at = _on_its_clocks(first, season.time_zone)


def _on_its_clocks(first: datetime, time_zone: str) -> datetime:
    """Drop an offset that agrees with the zone. One that does not leaves the time in doubt."""
    local = first.replace(tzinfo=None)
    if first.tzinfo and schedule.local_of(first, time_zone) != local:
        advice = because(
            "offset_not_of_zone",
            "Its offset is not that of {time_zone}. Write the local time, with no Z or offset.",
        )
        raise invalid({"first_at": [advice(time_zone=time_zone)]})
    return local


def _check_best(season: Season, evenings: int) -> None:
    if season.best and season.best > evenings:
        most = because("best_over_events", "Must be at most {events}, the number of evenings.")
        raise invalid({"best": [most(events=evenings)]})


def _settings(amend: Amend, base: Plan) -> dict[str, Any]:
    try:
        plan = amend(base)
        names = plans.as_fields(plan).keys() - {"club_id", "season_id", "starts_at"}
    except Invalid as refusal:
        raise invalid({f"tournament.{k}": said for k, said in refusal.errors.items()}) from None
    return {name: getattr(plan, name) for name in names} | {"rules": as_data(plan.rules)}


def _lengthen(season: Season, events: int) -> None:
    indexes = range(season.evenings.exclude(index=None).count(), events)
    dates = {index: schedule.nth(season.first_at, season.every_days, index) for index in indexes}
    if dates:
        if schedule.moment_of(dates[indexes[0]], season.time_zone) <= timekeeping.now():
            raise invalid({"events": [season_evenings.IN_THE_PAST]})
        season_evenings.append(
            season, [Evening.at(local, index=index) for index, local in dates.items()]
        )


def _shorten(season: Season, events: int) -> None:
    for evening in season.evenings.filter(index__gte=events).select_related("tournament"):
        if evening.tournament_id is None:
            evening.delete()
            continue
        season_evenings.call_off(season, evening.number)
        evening.index = None
        evening.save(update_fields=["index"])


def _amend_event(season: Season, evening: Evening, amend: Amend | None, old_name: str) -> None:
    """Give an event new settings if it has yet to start, and a new name unless it has its own."""
    assert evening.tournament is not None
    name = seasons.event_name(season, evening.number)
    if not (evening.to_come or evening.tournament.name == old_name != name):
        return
    tournament = evening.tournament = tournament_access.lock(evening.tournament.id)
    plan = plans.of(tournament)
    if amend and tournament.phase == Phase.ENTERING:
        plan = amend(plan)
    editing.edit(
        tournament, replace(plan, name=name if tournament.name == old_name else tournament.name)
    )


def _follow_pattern(season: Season, evening: Evening) -> None:
    local = evening.local
    if evening.index is not None and not evening.moved:
        local = schedule.nth(season.first_at, season.every_days, evening.index)
    if schedule.moment_of(local, season.time_zone) <= timekeeping.now():
        raise invalid({"first_at": [season_evenings.IN_THE_PAST]})
    season_evenings.reschedule(evening, local, moved=evening.moved)


def resume(season: Season) -> None:
    """Have a paused season make events again. Run this by `change`."""
    if season.ended_at:
        raise season_evenings.season_over()
    season.unattended = 0


def end(season: Season) -> None:
    """Call off what is to come. An evening that is being played counts. Run this by `change`."""
    season.stopped = True
    for evening in seasons.evenings_of(season):
        if evening.to_come:
            season_sweep.call_off(evening, "organiser")


def end_all(club: Club) -> None:
    """End the seasons of a club that is closing, under its lock."""
    for season in club.seasons.filter(ended_at=None).select_for_update(no_key=True):
        end(season)
        _save(season)


def erase_words(club: Club) -> None:
    """Erase what organisers wrote in a club's seasons and their events, under its lock."""
    for season in club.seasons.select_for_update(no_key=True):
        season.name = ""
        season.settings |= {"name": "", "description": ""}
        season.revision += 1
        season.save()
        made = Tournament.objects.filter(season_id=season.id).order_by("id")
        for tournament_id in made.values_list("id", flat=True):
            editing.erase_words(tournament_access.lock(tournament_id))
