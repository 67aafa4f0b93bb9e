"""The sweep: does whatever has fallen due in any game."""

import logging
import time
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.bots import normal
from games.engine.commands import Miss
from games.engine.views import turn_view
from games.models import Game, Heartbeat, Status
from games.services import bots, clock, tables
from games.services.changes import change
from games.store import Table
from liarsdice_server.db.connections import DATABASE_AWAY

BATCH = 50
# A claimed game is left alone this long. If the claimant dies or fails on it, it falls due again.
LEASE = timedelta(seconds=3)
# A sweep then makes way for the next one.
SWEEP_SECONDS = 1.0

log = logging.getLogger("liarsdice.sweep")


def sweep() -> int:
    """Wake the games that are due, and say how many there were."""
    Heartbeat.objects.update_or_create(name=Heartbeat.SWEEP, defaults={"at": timezone.now()})
    woken, stop_at = 0, time.monotonic() + SWEEP_SECONDS
    while time.monotonic() < stop_at and (claimed := _claim()):
        woken += len(claimed)
        for game_id in claimed:
            try:
                change(game_id, _wake)
            except DATABASE_AWAY:
                raise
            except Exception:
                log.exception("A game could not be woken", extra={"fields": {"game": game_id}})
    return woken


def _claim() -> list[UUID]:
    now = timezone.now()
    due = Game.objects.filter(wake_at__lte=now)
    if not due.exists():
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True).order_by("wake_at")
        claimed = list(free.values_list("id", flat=True)[:BATCH])
        Game.objects.filter(id__in=claimed).update(wake_at=now + LEASE)
    return claimed


def _wake(table: Table) -> None:
    game = table.game
    if game.status == Status.WAITING and table.now >= clock.expiry(game):
        tables.close(table, reason="unfilled")
    elif table.bot_to_move:
        bots.take_turn(table)
    elif game.deadline is not None and table.now >= game.deadline:
        miss_turn(table)


def miss_turn(table: Table) -> None:
    table.apply(Miss(stand_in=normal.choose(turn_view(table.state))))
