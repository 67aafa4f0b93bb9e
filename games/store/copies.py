"""Keeps a game as its last move left it, so that the next move in this process need not read it.

A copy may be out of date. Only a move is worked out on one, and only its save can confirm it.
"""

import threading
import time
from collections import OrderedDict
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction

from games.models import NEVER, Game, Seat
from games.store.saving import raise_revision
from games.store.table import Table
from liarsdice_server import timekeeping
from notices.models import PushSubscription, Webhook
from players.models import Player

MOST_GAMES = 250
# Counted from when the rows were read. It bounds the harm of a lost `outdate_games_of`.
KEPT_SECONDS = 60
# What `load` reads beside the game's own rows. Outages are dealt with in `keep`.
READ_WITH_A_GAME = (Player, Webhook, PushSubscription)

_kept: OrderedDict[UUID, Table] = OrderedDict()
_lock = threading.Lock()


def keep(saved: Table) -> None:
    """Take over a table that the caller will read no more."""
    game = saved.game
    # An outage raises no revision, and where time used is kept a move must allow for each.
    if not (game.over or saved.bot_to_move or game.keeps_time_used):
        transaction.on_commit(partial(_store, saved))


def _store(saved: Table) -> None:
    with _lock:
        _kept[saved.game.id] = saved
        while _kept and (len(_kept) > MOST_GAMES or _too_old(next(iter(_kept.values())))):
            _kept.popitem(last=False)


def _too_old(copy: Table) -> bool:
    return time.monotonic() - copy.read_at > KEPT_SECONDS


def take(game_id: UUID, mover_id: UUID) -> Table | None:
    """Return the game's copy and forget it, so that no two requests share its rows.

    If it is another player's turn there, that player has most likely moved through another process.
    """
    with _lock:
        last = _kept.pop(game_id, None)
    if last is None or _too_old(last) or last.seat_to_move.player_id != mover_id:
        return None
    table = Table(
        game=last.game,
        now=timekeeping.now(),
        seats=last.seats,
        round=last.round,
        bids=last.bids,
        last_round=last.last_round,
        maintenance_since=last.maintenance_since,
        unused_channels=last.unused_channels,
    )
    table.read_at = last.read_at
    # After a failover or a restore, other moves can reach the same revision, but not at this time.
    table.expected["clock_from"] = last.game.clock_from
    return table


def outdate_games_of(instance: Player | Webhook | PushSubscription, **signal: Any) -> None:
    """Hear of a save to one of READ_WITH_A_GAME, and raise the revision of its player's games.

    It waits for the commit, because a move locks the game first and the player second.
    """
    player_id = instance.id if isinstance(instance, Player) else instance.player_id
    if not (isinstance(instance, Player) and signal["created"]):
        transaction.on_commit(lambda: _outdate(player_id), robust=True)


@transaction.atomic
def _outdate(player_id: UUID) -> None:
    seated = Seat.objects.filter(player=player_id, game_ended_at=NEVER).values("game")
    managed = Game.objects.filter(manager=player_id, ended_at=None).values("id")
    raise_revision(Game.objects.filter(id__in=seated.union(managed)))
