"""The sweep: does whatever has fallen due in any game."""

import logging
import time
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.bots import normal
from games.engine.commands import Miss
from games.engine.views import turn_view
from games.models import Game, Heartbeat, Status
from games.services import bots, clock, outages, tables, time_limit
from games.services.changes import change
from games.services.outages import Downtime
from games.store import Table
from liarsdice_server import background
from liarsdice_server.db.connections import DATABASE_AWAY, is_lock_timeout

BATCH = 50
# A claimed game is left alone this long. If the claimant dies or fails on it, it falls due again.
LEASE = timedelta(seconds=3)
# A sweep then makes way for the next one.
SWEEP_SECONDS = 1.0

log = logging.getLogger("liarsdice.sweep")


def sweep(*, heartbeat: str = Heartbeat.SWEEP) -> int:
    """Wake the games that are due, and say how many there were."""
    woken, stop_at = 0, time.monotonic() + SWEEP_SECONDS
    while time.monotonic() < stop_at:
        outages.record_heartbeat(heartbeat)
        horizon = outages.enforceable_until()
        claimed = _claim(horizon)
        if not claimed:
            break
        woken += len(claimed)
        act = partial(_wake, horizon=horizon, downtime=Downtime.read())
        for game_id in claimed:
            try:
                change(game_id, act)
            except DATABASE_AWAY as error:
                # A game that needs a row which another process holds will come round again.
                if not is_lock_timeout(error):
                    raise
            except Exception:
                log.exception("A game could not be woken", extra={"fields": {"game": game_id}})
    else:
        background.nudge("sweep")
    return woken


def sweep_if_workers_have_stopped() -> None:
    """For an API process, so that no game waits on a frozen worker, beat or Redis."""
    if outages.workers_have_stopped():
        sweep(heartbeat=Heartbeat.RELIEF)


def _claim(horizon: datetime) -> list[UUID]:
    due, now = Game.objects.filter(wake_at__lte=horizon), timezone.now()
    if outages.api_is_up(horizon):
        # Only what takes something from a player has to wait for the API's next heartbeat.
        harmless = Q(status=Status.ACTIVE) & ~Q(deadline__lte=now) & ~Q(ends_at__lte=now)
        due = Game.objects.filter(Q(wake_at__lte=horizon) | harmless, wake_at__lte=now)
    if not due.order_by("wake_at").values("id")[:1]:
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True).order_by("wake_at")
        claimed = list(free.values_list("id", flat=True)[:BATCH])
        Game.objects.filter(id__in=claimed).update(wake_at=timezone.now() + LEASE)
    return claimed


def _wake(table: Table, *, horizon: datetime, downtime: Downtime) -> None:
    """Pausing and resuming need no step here: every save updates the deadline."""
    game = table.game
    if game.status == Status.ACTIVE:
        time_limit.put_off_for_outages(table, downtime)
    if game.status == Status.WAITING and horizon >= clock.closing_time(table):
        tables.close(table, reason="unfilled")
    elif game.status == Status.ACTIVE and time_limit.is_up(table, horizon):
        time_limit.call_time(table)
    elif table.bot_to_move:
        bots.take_turn(table)
    elif game.status == Status.ACTIVE and clock.is_running(table):
        _run_clock(table, horizon, downtime)


def _run_clock(table: Table, horizon: datetime, downtime: Downtime) -> None:
    game = table.game
    clock.give_back_outages(table, downtime)
    assert game.deadline is not None
    if horizon >= game.deadline:
        table.announcements.missed_deadline = game.deadline
        miss_turn(table)
    elif not game.reminded and table.now >= clock.reminder_time(game):
        game.reminded = table.announcements.reminder = True


def miss_turn(table: Table) -> None:
    table.apply(Miss(stand_in=normal.choose(turn_view(table.state))))
