"""Finds the puzzle that a player asks for, and makes it if there is none yet.

All players share the supply, so only the one who has got furthest at a level waits for a new one.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from random import SystemRandom
from typing import TypeVar

from coach.models import Puzzle
from coach.selectors.figures import solver_of, today
from coach.selectors.puzzles import untried_by
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import unavailable
from players.models import Player

T = TypeVar("T")

DAILY_LEVEL = 3
OFFERED_FOR = timedelta(days=30)
# A request waits this long for another's search to end, and then searches for this long.
WAIT_SECONDS, SEARCH_SECONDS = 4, 6
STILL_LOOKING = because("puzzle_not_ready", "The server is still looking for a good puzzle.")

# One search at a time in a process, which leaves its other threads to the games.
_searching = threading.Lock()
# For the same reason, only one more request may wait for it. Others are told to try again.
_waiting = threading.Lock()


def daily(*, asker: object) -> Puzzle:
    """It is made from fresh dice when it is first asked for, so nobody can know it beforehand."""
    day = today()
    return find_or_search(Puzzle.objects.filter(day=day).first, _make(DAILY_LEVEL, day), asker)


def at_level_of(player: Player) -> Puzzle:
    level, since = solver_of(player).level, timekeeping.now() - OFFERED_FOR
    offered = untried_by(player).filter(owner=None, level=level, created_at__gt=since)
    return find_or_search(offered.first, _make(level), player.id)


def find_or_search(find: Callable[[], T | None], search: Iterable[bool], asker: object) -> T:
    """Each step of `search` is short, and says whether it has saved something for `find`."""
    if found := find():
        return found
    limits.spend(("puzzle_search", asker))
    if _take_turn():
        try:
            if found := find():
                return found
            stop_at = time.monotonic() + SEARCH_SECONDS
            for saved in search:
                if saved and (found := find()):
                    return found
                if time.monotonic() >= stop_at:
                    break
        finally:
            _searching.release()
    raise unavailable(STILL_LOOKING)


def _take_turn() -> bool:
    if not _waiting.acquire(blocking=False):
        return False
    try:
        return _searching.acquire(timeout=WAIT_SECONDS)
    finally:
        _waiting.release()


def _make(level: int, day: date | None = None) -> Iterator[bool]:
    # Imported here, so that a process which makes no puzzle never loads numpy.
    from coach.puzzles.making import search

    for found in search(level, SystemRandom()):
        if found:
            position, answer = found
            puzzle = Puzzle(position=position.write(), answer=answer, level=level, day=day)
            puzzle.created_at = timekeeping.now()
            # If another process has set the day's puzzle meanwhile, that one stands.
            Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
        yield bool(found)
