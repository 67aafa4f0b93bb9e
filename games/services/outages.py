"""Heartbeats, the outages found between them, and the time that a turn gets back."""

import logging
import secrets
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Heartbeat, Outage, Status
from games.selectors.pauses import Pauses
from liarsdice_server import timekeeping

BEAT = timedelta(seconds=0.5)
# An API that is silent for longer than this is down. A stopped sweep keeps nobody from moving, so
# its silence is an outage only after settings.OUTAGE_SECONDS.
API_SILENCE = timedelta(seconds=2)
# Turns that would fall due this soon after an outage are shown their new deadline at once.
SOON = timedelta(minutes=2)
WORKER_SILENCE = timedelta(seconds=4)
FIRST_WORKER_SECONDS = 60
STARTED = time.monotonic()
# A stored moment further ahead than this was written by a wrong clock.
CLOCK_SLACK = timedelta(seconds=2)

log = logging.getLogger("liarsdice.clock")


def record_heartbeat(name: str) -> None:
    """Show that this part is alive, and record an outage if it has not been.

    If two processes record the same outage, it still counts once.
    """
    now = timekeeping.now()
    last = Heartbeat.objects.last_heard(name)
    if last is None:
        Heartbeat.objects.bulk_create([Heartbeat(name=name, at=now)], ignore_conflicts=True)
    elif last > timekeeping.now() + CLOCK_SLACK:
        _forget_the_future()
    elif now - last >= BEAT * (0.8 if name == Heartbeat.API else 2):
        if outage := _outage_between(last, now, name):
            outage.save()
        _stamp(name, now)
        if outage:
            _wake_now(Game.objects.filter(wake_at__range=(now, now + SOON), status=Status.ACTIVE))


def _stamp(name: str, now: datetime) -> None:
    """Write a heartbeat without waiting for a row, since whoever holds one may have frozen.

    It holds only one, so there are no more rows than writers at one moment.
    """
    if not Heartbeat.objects.stamp_free_row(name, now):
        Heartbeat.objects.create(name=f"{name} {secrets.token_hex(4)}", at=now)


def _outage_between(last: datetime, now: datetime, name: str) -> Outage | None:
    longest = API_SILENCE
    if name != Heartbeat.API:
        name, longest = Heartbeat.SWEEP, timedelta(seconds=settings.OUTAGE_SECONDS)
        if now - last > longest:
            sweepers = map(Heartbeat.objects.last_heard, (Heartbeat.SWEEP, Heartbeat.RELIEF))
            last = max(filter(None, sweepers))
    return Outage(cause=name, started_at=last, ended_at=now) if now - last > longest else None


def _forget_the_future() -> None:
    """Undo what was recorded while the server's clock ran ahead, now that it has gone back."""
    now = timekeeping.now()
    log.warning("The clock has gone back")
    Outage.objects.filter(ended_at__gt=now).delete()
    Outage.objects.filter(started_at__gt=now).update(started_at=now)
    _wake_now(Game.objects.filter(wake_at__gt=now))
    Heartbeat.objects.filter(at__gt=now).update(at=now)


@transaction.atomic
def _wake_now(games: QuerySet[Game]) -> None:
    free = games.select_for_update(skip_locked=True, no_key=True)
    Game.objects.filter(id__in=free.values("id")).update(wake_at=timekeeping.now())


def workers_have_stopped() -> bool:
    """Say whether no worker sweeps. If none has ever done so, the first has a minute to start."""
    last = Heartbeat.objects.last_heard(Heartbeat.SWEEP)
    if last is None:
        return time.monotonic() - STARTED > FIRST_WORKER_SECONDS
    return timekeeping.now() - last > WORKER_SILENCE


def record_lost_wakeup() -> None:
    _stamp(Heartbeat.LOSS, timekeeping.now())


def last_lost_wakeup() -> datetime | None:
    return Heartbeat.objects.last_heard(Heartbeat.LOSS)


def api_beat() -> None:
    record_heartbeat(Heartbeat.API)


def enforceable_until() -> datetime:
    """Return the latest deadline that may be enforced. Call it after the sweep's own heartbeat.

    A turn is missed only once the API is known to have been up at its deadline. While the API is
    silent nobody can move, so turns wait for it to come back and record the outage.
    """
    now = timekeeping.now()
    seen = Heartbeat.objects.last_heard(Heartbeat.API)
    return min(now, seen) if seen else now


def api_is_up(horizon: datetime) -> bool:
    return timekeeping.now() - horizon <= API_SILENCE


def players_can_reach_us() -> bool:
    """Say whether the API is up. Call it before reading pauses, so that any outage is in them."""
    return api_is_up(enforceable_until())


def downtime() -> Pauses:
    """Return the outages and maintenance of the past year. No turn's clock runs for longer."""
    now = timekeeping.now()
    recent = Outage.objects.filter(ended_at__range=(now - timedelta(days=365), now + CLOCK_SLACK))
    return Pauses.of(recent.values_list("started_at", "ended_at"))
