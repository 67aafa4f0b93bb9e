"""The order in which bots take their turns: people who wait first, and a fair share for each.

Each process keeps its own count of the time that accounts have had. Since each shares out its own
time fairly, so do all of them together.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.models import Game, Seat
from liarsdice_server import timekeeping
from liarsdice_server.hooks import Hook
from players.models import Kind

# After this long a table of bots counts as waited for, so that it cannot be put off for ever.
LONGEST_WAIT = timedelta(seconds=5)
# Time that an account has had counts half as much after this long.
HALF_LIFE_SECONDS = 5.0
NEGLIGIBLE_SECONDS = 0.0001

# Given tournaments' ids, returns the id of each one's organiser.
organisers_of_tournaments: Hook[[Collection[str]], dict[str, UUID]] = Hook()


class Turn(NamedTuple):
    """A game in which a bot is to move."""

    game_id: UUID
    # Any one of these may be charged for the move.
    accounts: Sequence[UUID]
    waited_for: bool


class Shares:
    """The seconds of bots' time that each account has had lately."""

    def __init__(self) -> None:
        self._used: dict[UUID, float] = {}
        self._faded_at = time.monotonic()
        self._lock = threading.Lock()

    def next_of(self, turns: Sequence[Turn]) -> Turn:
        """Return the turn with the best claim, or the earliest in the list if several tie."""
        return min(turns, key=lambda turn: (not turn.waited_for, self._used_by(self._payer(turn))))

    def charge(self, turn: Turn, seconds: float) -> None:
        with self._lock:
            payer, now = self._payer(turn), time.monotonic()
            if now - self._faded_at >= 1:
                kept = 0.5 ** ((now - self._faded_at) / HALF_LIFE_SECONDS)
                faded = ((account, used * kept) for account, used in self._used.items())
                self._used = {account: used for account, used in faded if used > NEGLIGIBLE_SECONDS}
                self._faded_at = now
            self._used[payer] = self._used_by(payer) + seconds

    def _payer(self, turn: Turn) -> UUID:
        """Charge the account that has had least, so that a heavy user slows no table mate."""
        return min(turn.accounts, key=self._used_by)

    def _used_by(self, account: UUID) -> float:
        return self._used.get(account, 0)


def without_bot_to_move(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.alias(mover=_kind_of_mover()).exclude(mover=Kind.BOT)


def _kind_of_mover() -> Coalesce:
    seat = Seat.objects.filter(game=OuterRef("id"), number=OuterRef("turn_seat"))
    return Coalesce(Subquery(seat.values("player__kind")), Value(""))


def turns_among(games: QuerySet[Game]) -> list[Turn]:
    """Return the bots' turns in these games, with the one that has waited longest first.

    The people still playing at a table pay for its bots. Where there are none, the tournament's
    organiser pays, or the table's manager, or those who sat there.
    """
    with_bot = games.alias(mover=_kind_of_mover()).filter(mover=Kind.BOT).order_by("wake_at")
    rows = list(with_bot.values_list("id", "wake_at", "manager", "tournament"))
    if not rows:
        return []
    playing: dict[UUID, list[UUID]] = defaultdict(list)
    out: dict[UUID, list[UUID]] = defaultdict(list)
    people = Seat.objects.filter(game__in=[row[0] for row in rows]).exclude(player__kind=Kind.BOT)
    for game_id, player_id, dice in people.values_list("game", "player", "dice_count"):
        (playing if dice else out)[game_id].append(player_id)
    events = {label["id"] for game_id, _, _, label in rows if label and game_id not in playing}
    organisers = organisers_of_tournaments(events)
    overdue, turns = timekeeping.now() - LONGEST_WAIT, []
    for game_id, due_at, manager, label in rows:
        if game_id in playing:
            turns.append(Turn(game_id, playing[game_id], waited_for=True))
        else:
            owner = organisers.get(label["id"]) if label else manager
            accounts = [owner] if owner else out[game_id][:1] or [game_id]
            turns.append(Turn(game_id, accounts, waited_for=bool(due_at and due_at <= overdue)))
    return turns
