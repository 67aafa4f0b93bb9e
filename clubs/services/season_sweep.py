"""Keeps each season up to date: counts what has ended, makes what comes next, reminds members.

All of that is one transaction under the season's lock, and a tournament is saved together with the
evening that points at it. So a crash or a rival finds each evening either made or not begun.
"""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from clubs import season_notices
from clubs.models import Evening, Season, Standing
from clubs.models.club import ORGANISING
from clubs.season_scoring import Results
from clubs.selectors import season_table, seasons
from games.selectors.pauses import Pauses
from games.selectors.stopped import stopped
from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY, is_lock_timeout
from liarsdice_server.news import wakeups
from players.models import Block, Player
from tournaments.models import Phase, Status, Tournament
from tournaments.news import season_topic
from tournaments.selectors import access as tournament_access
from tournaments.services import ending, organising

# With two, the next to come has its tournament at the very moment that one starts.
MADE_AHEAD = 2
REMIND_BEFORE = timedelta(days=1)
# An evening that is moved again and again is announced no more often than this.
REMINDER_GAP = timedelta(hours=1)
# An evening that could not start on time is called off after this, or after one turn if longer.
LATEST_START = timedelta(hours=2)
# How long a season may go unseen, and how long while an evening is due but has not started.
LONGEST_SLEEP, SHORTEST_SLEEP = timedelta(minutes=5), timedelta(seconds=2)
SWEEP_SECONDS = 1.0

log = logging.getLogger("liarsdice.seasons")


def sweep() -> None:
    stop_at = time.monotonic() + SWEEP_SECONDS
    due = Season.objects.filter(wake_at__lte=timekeeping.now())
    for season_id in list(due.order_by("wake_at").values_list("id", flat=True)):
        try:
            _advance_if_free(due.filter(id=season_id))
        except DATABASE_AWAY as error:
            if not is_lock_timeout(error):
                raise
        except Exception:
            log.exception("A season could not be advanced", extra={"fields": {"season": season_id}})
        if time.monotonic() > stop_at:
            return


@transaction.atomic
def _advance_if_free(row: QuerySet[Season]) -> None:
    if season := row.select_for_update(no_key=True, skip_locked=True).first():
        advance(season)


def catch_up(season: Season) -> None:
    """Do now what the sweep is about to, if a reader would otherwise see that it is behind."""
    evenings = _to_settle(season)
    following = seasons.next_of(evenings)
    unmade = following and not following.tournament and not season.paused
    if unmade or any(each.tournament and each.tournament.over for each in evenings):
        with transaction.atomic():
            advance(seasons.lock(season.id))


def wake(season_id: UUID) -> None:
    """Make a season due. It never waits for the lock, so a tournament's holder may call it."""
    row = Season.objects.filter(id=season_id, ended_at=None)
    free = row.select_for_update(no_key=True, skip_locked=True)
    Season.objects.filter(id__in=free.values("id")).update(wake_at=timekeeping.now())


def _to_settle(season: Season) -> list[Evening]:
    return seasons.by_date(season.evenings.filter(settled=False).select_related("tournament"))


def advance(season: Season) -> None:
    """Bring a locked season up to date, and save it."""
    now, was_paused, evenings = timekeeping.now(), season.paused, _to_settle(season)
    for evening in evenings:
        if evening.to_come and _too_late(evening, now):
            call_off(evening, "paused" if season.paused and not evening.tournament else "missed")
        if evening.status in (Status.FINISHED, Status.CANCELLED):
            _settle(season, evening)
    coming = [each for each in evenings if each.to_come and each.timed]
    for evening in coming[:MADE_AHEAD]:
        if not (evening.tournament or season.paused):
            _make_tournament(season, evening)
    for evening in coming:
        _remind(season, evening, now)
    if all(each.settled for each in evenings):
        _finish(season)
    else:
        season.wake_at = _next_look(coming, now)
    if season.paused and not was_paused:
        season_notices.PAUSED.send(season, _members(season, ORGANISING))
    season.revision += any(each.settled for each in evenings)
    season.save()
    wakeups.publish(season_topic(season.id))


def _too_late(evening: Evening, now: datetime) -> bool:
    """Say whether its time has passed. Nobody is there to play an evening that starts at dawn."""
    tournament = evening.tournament
    if tournament is None:
        return evening.starts_at <= now
    allowed = max(LATEST_START, timedelta(seconds=tournament.clock["turn_seconds"]))
    late = tournament.starts_at is not None and tournament.starts_at + allowed < now
    return late and not Pauses.current().paused


def call_off(evening: Evening, why: str) -> None:
    """Call off an evening, unless it has started. The season must be locked."""
    if evening.tournament_id is None:
        evening.called_off = evening.called_off or why
        evening.save(update_fields=["called_off"])
        return
    evening.tournament = tournament_access.lock(evening.tournament_id)
    if evening.tournament.phase == Phase.ENTERING:
        ending.cancel(evening.tournament, because=why)


def _settle(season: Season, evening: Evening) -> None:
    tournament = evening.tournament
    if tournament and tournament.status == Status.FINISHED:
        scores = season_table.evening_scores(tournament.id, tournament.format)
        _store(season, evening.number, {UUID(player): score for player, score in scores.items()})
        season.unattended = 0 if scores else season.unattended + 1
    elif tournament and tournament.cancelled_because == "too_few_entrants":
        season.unattended += 1
    evening.settled = True
    evening.save(update_fields=["settled"])


def _store(season: Season, number: int, scores: dict[UUID, int]) -> None:
    known = season.standings.filter(player__in=scores).values_list("player", "scores", "evenings")
    so_far = {player: Results(*results) for player, *results in known}
    rows = []
    for player, score in scores.items():
        results = so_far.get(player, season_table.NO_RESULTS).including(number, score)
        rows.append(Standing(season=season, player_id=player, **results._asdict()))
    Standing.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["season", "player"],
        update_fields=["scores", "evenings"],
    )


def _members(season: Season, roles: Sequence[str] = ()) -> list[Player]:
    members = season.club.memberships.filter(~stopped("player")).select_related("player")
    chosen = members.filter(role__in=roles) if roles else members
    return [member.player for member in chosen.order_by("-role", "id")]


def _make_tournament(season: Season, evening: Evening) -> None:
    """Make it in the name of whoever leads the club now, so that it depends on nobody's staying."""
    leaders = _members(season, ORGANISING) or [
        member.player for member in season.club.memberships.filter(role__in=ORGANISING)
    ]
    plan = replace(
        seasons.plan_of(season), name=seasons.name_of(evening), starts_at=evening.starts_at
    )
    evening.tournament = organising.schedule(organiser=leaders[0], plan=plan)
    evening.save(update_fields=["tournament"])


def _reminder_due(evening: Evening) -> datetime | None:
    start = evening.tournament.starts_at if evening.tournament else None
    if start is None or start == evening.reminded_of:
        return None
    due = start - REMIND_BEFORE
    return max(due, evening.reminded_at + REMINDER_GAP) if evening.reminded_at else due


def _remind(season: Season, evening: Evening, now: datetime) -> None:
    due, tournament = _reminder_due(evening), evening.tournament
    if not (tournament and due and due <= now < evening.starts_at):
        return
    evening.reminded_at, evening.reminded_of = now, evening.starts_at
    evening.save(update_fields=["reminded_at", "reminded_of"])
    season_notices.REMINDER.send(
        season,
        _able_to_enter(season, tournament),
        tournament_id=str(tournament.id),
        starts_at=evening.starts_at.isoformat().replace("+00:00", "Z"),
    )


def _able_to_enter(season: Season, tournament: Tournament) -> list[Player]:
    members = _members(season)
    blocks = Block.objects.between(tournament.organiser_id, [each.id for each in members])
    apart = {each for both in blocks.values_list("player", "blocked") for each in both}
    apart.discard(tournament.organiser_id)
    return [each for each in members if each.id not in apart and not tournament.bars(each)]


def _next_look(coming: Sequence[Evening], now: datetime) -> datetime:
    reminders = (due for each in coming if (due := _reminder_due(each)) and due > now)
    soonest = min([now + LONGEST_SLEEP, *reminders, *(each.starts_at for each in coming)])
    return soonest if soonest > now else now + SHORTEST_SLEEP


def _finish(season: Season) -> None:
    season.ended_at, season.wake_at = season.ended_at or timekeeping.now(), None
    first = [UUID(each.player) for each in season_table.Table(season).ranking if each.rank == 1]
    season.standings.filter(won=True).update(won=False)
    season.standings.filter(player__in=first).update(won=True)
