"""The sweep, which enforces deadlines, sends reminders, closes old tables and moves the bots."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from games.bots import normal
from games.engine.commands import Miss
from games.engine.views import turn_view
from games.models import Game, Heartbeat, Status
from games.selectors.pauses import Pauses
from games.services import bot_queue, bots, clock, outages, pacing, tables, time_limit
from games.services.changes import change
from games.store import Table
from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY, is_lock_timeout
from liarsdice_server.process import background

BATCH = 50
# A claimed game is left alone this long. If the claimant dies or fails on it, it falls due again.
LEASE = timedelta(seconds=3)
# After this long a sweep makes way for the next one.
SWEEP_SECONDS = 1.0
# Bots play for this long before the sweep looks again for something more urgent.
BOT_SECONDS = 0.03

log = logging.getLogger("liarsdice.sweep")

_shares = bot_queue.Shares()


def sweep(*, heartbeat: str = Heartbeat.SWEEP) -> int:
    """Wake the games that are due, and say how many there were. Deadlines go before bots."""
    woken, stop_at = 0, time.monotonic() + SWEEP_SECONDS
    while time.monotonic() < stop_at:
        outages.record_heartbeat(heartbeat)
        horizon = outages.enforceable_until()
        due = _due(horizon)
        if not due.order_by("wake_at").values("id")[:1]:
            break
        act = partial(_wake, horizon=horizon, downtime=outages.downtime())
        claimed = _claim(bot_queue.without_bot_to_move(due))
        for game_id in claimed:
            _change_safely(game_id, act)
        played = _play_bots(due, act, deadlines_wait=len(claimed) == BATCH)
        if not (claimed or played):
            break
        woken += len(claimed) + played
    else:
        background.nudge("sweep")
    return woken


def sweep_if_workers_have_stopped() -> None:
    """Sweep in an API process, so that no game waits on a frozen worker, beat or Redis."""
    if outages.workers_have_stopped():
        sweep(heartbeat=Heartbeat.RELIEF)


def _due(horizon: datetime) -> QuerySet[Game]:
    if not outages.api_is_up(horizon):
        return Game.objects.filter(wake_at__lte=horizon)
    # Only what takes something from a player has to wait for the API's next heartbeat.
    now = timekeeping.now()
    harmless = Q(status=Status.ACTIVE) & ~Q(deadline__lte=now) & ~Q(ends_at__lte=now)
    return Game.objects.filter(Q(wake_at__lte=horizon) | harmless, wake_at__lte=now)


@transaction.atomic
def _claim(due: QuerySet[Game]) -> list[UUID]:
    free = due.select_for_update(skip_locked=True, no_key=True).order_by("wake_at")
    claimed = list(free.values_list("id", flat=True)[:BATCH])
    Game.objects.filter(id__in=claimed).update(wake_at=timekeeping.now() + LEASE)
    return claimed


def _play_bots(due: QuerySet[Game], act: Callable[[Table], None], *, deadlines_wait: bool) -> int:
    """Play bots' turns for a short while, and say how many."""
    began = time.monotonic()
    turns = bot_queue.turns_among(due)
    # However long the queue, most of the time goes on moves and not on reading it.
    stop_at = began + max(BOT_SECONDS, 4 * (time.monotonic() - began))
    played = 0
    while turns and not (played and time.monotonic() >= stop_at):
        turn = _shares.next_of(turns)
        if turn.waited_for:
            turns.remove(turn)
            played += _play_bot(turn, due, act)
            # The next bot at that table must not wait behind games that nobody is waiting for.
            if played:
                turns = [other for other in turns if other.waited_for]
            continue
        moved = None if deadlines_wait else _play_bot_if_free(turn, due, act)
        if moved is None:
            break
        turns.remove(turn)
        played += moved
    return played


def _play_bot(turn: bot_queue.Turn, due: QuerySet[Game], act: Callable[[Table], None]) -> bool:
    """Play one bot's turn. Return False if another sweep has claimed the game."""
    if not _claim(due.filter(id=turn.game_id)):
        return False
    began = time.perf_counter()
    _change_safely(turn.game_id, act)
    _shares.charge(turn, time.perf_counter() - began)
    return True


# Games of bots alone get one thread of a process, which leaves the others free for people.
_play_bot_if_free = background.one_at_a_time(_play_bot)


def _change_safely(game_id: UUID, act: Callable[[Table], None]) -> None:
    try:
        change(game_id, act)
    except DATABASE_AWAY as error:
        # A game that needs a row which another process holds will come round again.
        if not is_lock_timeout(error):
            raise
    except Exception:
        log.exception("A game could not be woken", extra={"fields": {"game": game_id}})


def _wake(table: Table, *, horizon: datetime, downtime: Pauses) -> None:
    """Do what is due in one game. Pausing and resuming need no step, as every save does them."""
    game = table.game
    if game.status == Status.ACTIVE:
        time_limit.put_off_for_outages(table, downtime)
    if game.status == Status.WAITING and horizon >= clock.closing_time(table):
        tables.close(table, reason="unfilled")
    elif game.status == Status.ACTIVE and time_limit.is_up(table, horizon):
        time_limit.call_time(table)
    elif game.status == Status.ACTIVE:
        if pacing.bots_are_due(table):
            bots.speak_or_move(table)
        if not (table.turn_changed or game.over or table.bot_to_move) and clock.is_running(table):
            _run_clock(table, horizon, downtime)


def _run_clock(table: Table, horizon: datetime, downtime: Pauses) -> None:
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
