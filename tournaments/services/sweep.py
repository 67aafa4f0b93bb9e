"""Moves each tournament on to its next phase when that is due, one short step at a time.

A step commits together with the phase that it leads to, so whoever takes the lock next, after a
crash or in a race, finds it either done or not begun.
"""

import logging
import time
from contextlib import suppress
from itertools import islice
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.selectors.pauses import Pauses
from games.services import outages
from games.services.changes import change
from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY, is_lock_timeout
from tournaments import news
from tournaments.models import Pairing, Phase, Tournament
from tournaments.selectors import timetable
from tournaments.services import clearing, ending, rounds

# How long a sweep, or a request, may take steps before it leaves the rest to the next sweep.
SWEEP_SECONDS, REQUEST_SECONDS = 1.0, 10.0
# SQLite has one writer, so moves need a gap between steps.
PAUSE_SECONDS = 0.02

log = logging.getLogger("liarsdice.tournaments")


def _due() -> QuerySet[Tournament]:
    playing = Pairing.objects.filter(tournament=OuterRef("id"), scores__isnull=True)
    return Tournament.objects.filter(
        Q(wake_at__lte=timekeeping.now()) | Q(~Exists(playing), phase=Phase.PLAYING)
    )


def sweep() -> None:
    """Give each due tournament a step in turn, so that a large one holds up no other."""
    stop_at = time.monotonic() + SWEEP_SECONDS
    due = list(_due().values_list("id", flat=True))
    while due and time.monotonic() < stop_at:
        due = [tournament_id for tournament_id in due if _step_safely(tournament_id)]
    if due:
        news.hurry_sweep()


def sweep_if_workers_have_stopped() -> None:
    """Sweep in an API process, so that no round waits on a frozen worker, beat or Redis."""
    if outages.workers_have_stopped():
        sweep()


def advance_now(tournament_id: UUID) -> None:
    """Take the due steps within a request, so that its answer shows them. A sweep does the rest."""
    stop_at = time.monotonic() + REQUEST_SECONDS
    with suppress(*DATABASE_AWAY):
        while time.monotonic() < stop_at and _step(tournament_id, wait=True):
            pass
    news.hurry_sweep()


def _step_safely(tournament_id: UUID) -> bool:
    try:
        return _step(tournament_id, wait=False)
    except DATABASE_AWAY as error:
        if not is_lock_timeout(error):
            raise
    except Exception:
        fields = {"tournament": tournament_id}
        log.exception("A tournament could not be advanced", extra={"fields": fields})
    return False


def _step(tournament_id: UUID, *, wait: bool) -> bool:
    """Take one step. Return False if none is due, or if another process is taking it."""
    seen = _due().filter(id=tournament_id).first()
    if seen is None or _still_waiting(seen):
        return False
    if seen.phase in (Phase.PLAYING, Phase.OVER) and _clear_some(seen):
        return True
    drawn = rounds.draw(seen) if seen.phase == Phase.DRAWING else []
    with transaction.atomic():
        row = Tournament.objects.filter(id=tournament_id)
        tournament = row.select_for_update(no_key=True, skip_locked=not wait).first()
        if tournament is None:
            return False
        if _progress(tournament) == _progress(seen):
            _advance(tournament, drawn)
    if connection.vendor == "sqlite" and seen.phase == Phase.DEALING:
        time.sleep(PAUSE_SECONDS)
    return True


def _still_waiting(tournament: Tournament) -> bool:
    """Say whether the server is paused, or a past pause has put the tournament's step off."""
    wait = timetable.planned_wait(tournament)
    if wait is None:
        return False
    if not outages.players_can_reach_us():
        return True
    pauses = Pauses.after(wait[0])
    if pauses.paused:
        return True
    due = pauses.put_off(*wait)
    if due <= timekeeping.now():
        return False
    with transaction.atomic():
        same = Tournament.objects.filter(
            id=tournament.id, phase=tournament.phase, wake_at=tournament.wake_at
        )
        free = same.select_for_update(no_key=True, skip_locked=True)
        Tournament.objects.filter(id__in=free.values("id")).update(wake_at=due)
    return True


def _progress(tournament: Tournament) -> tuple[object, ...]:
    return tournament.round, tournament.phase, tournament.wake_at


def _clear_some(tournament: Tournament) -> bool:
    owed = list(islice(clearing.changes_owed(tournament), rounds.TABLES_AT_ONCE))
    for game_id, act in owed:
        change(game_id, act)
    return bool(owed)


def _advance(tournament: Tournament, drawn: list[list[int]]) -> None:
    match tournament.phase:
        case Phase.ENTERING if tournament.starts_at is None:
            ending.cancel(tournament, because="expired")
        case Phase.ENTERING | Phase.RESTING if rounds.has_players(tournament):
            rounds.close_entries(tournament)
        case Phase.ENTERING:
            ending.cancel(tournament, because="too_few_entrants")
        case Phase.RESTING:
            ending.finish(tournament)
        case Phase.DRAWING:
            rounds.record_draw(tournament, drawn)
        case Phase.DEALING:
            rounds.deal_some(tournament)
        case Phase.PLAYING if not tournament.pairings.filter(scores__isnull=True).exists():
            rounds.close_round(tournament)
        case Phase.PLAYING:
            rounds.stop_waiting_for_leavers(tournament)
        case _:
            tournament.wake_at = None
            tournament.save(update_fields=["wake_at"])
