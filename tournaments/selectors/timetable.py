"""When a tournament's waits are over, with maintenance and outages allowed for."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef
from django.db.models.functions import Coalesce

from games.selectors.pauses import Pauses, outages_after
from games.store.loading import moment_from_json
from liarsdice_server.db.prepared import JsonRows
from players.quiet_hours import Span
from tournaments.models import Phase, Tournament

# One that has no time to start, and that nobody starts, is cancelled after this long.
OPEN_FOR = timedelta(days=90)
# People plan around a start time, so only a pause in these last minutes before it puts it off.
LAST_CALL = timedelta(minutes=5)


def planned_wait(tournament: Tournament) -> Span | None:
    """Return when the wait for the start or the next round begins and ends, if there is one."""
    if tournament.phase == Phase.RESTING and tournament.round_at:
        rest = timedelta(seconds=tournament.break_seconds)
        return tournament.round_at - rest, tournament.round_at
    if tournament.phase != Phase.ENTERING:
        return None
    planned_at = tournament.rescheduled_at or tournament.created_at
    if tournament.starts_at:
        return max(planned_at, tournament.starts_at - LAST_CALL), tournament.starts_at
    return planned_at, planned_at + OPEN_FOR


def outages() -> JsonRows:
    """Return a subquery for the `outages` annotation, which spares a list a query for each row."""
    during = outages_after(OuterRef("created_at"))
    return JsonRows(
        during.filter(started_at__lte=Coalesce(OuterRef("ended_at"), "started_at")),
        *("started_at", "ended_at"),
    )


def _pauses(row: Any) -> Pauses:
    return Pauses.of(
        (moment_from_json(start), moment_from_json(end) if end else None)
        for start, end in row.outages
    )


def is_paused(row: Any) -> bool:
    return not row.over and _pauses(row).paused


def starts_at(row: Any) -> datetime | None:
    wait = planned_wait(row) if row.phase == Phase.ENTERING and row.starts_at else None
    return _pauses(row).put_off(*wait) if wait else row.starts_at


def round_at(row: Any) -> datetime | None:
    wait = planned_wait(row) if row.phase == Phase.RESTING else None
    return _pauses(row).put_off(*wait) if wait else row.round_at


def ends_by(row: Any, longest: timedelta) -> datetime | None:
    """Return the latest possible end, given the longest that the remaining rounds can take."""
    since = round_at(row) or starts_at(row)
    return _pauses(row).put_off(since, since + longest) if since and not row.over else None
