"""One clock for the whole deployment, so that a machine whose own is wrong does no harm.

A server or worker counts time on its machine's uptime, which nobody sets, and checks that against
Postgres about once a second. SQLite has no clock but this machine's, so a jump in that is followed
only once it has lasted.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.utils import timezone

from liarsdice_server.db import connections

CHECK_SECONDS = 1.0
# Smaller differences are left alone, so that time does not jitter back and forth.
TOLERANCE_SECONDS = 0.1
JUMP_SECONDS = 2.0
JUMP_BELIEVED_AFTER_SECONDS = 30.0

log = logging.getLogger("liarsdice.clock")


def uptime() -> float:
    """Return the seconds since boot. Unlike Linux's monotonic clock, this counts sleep too."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class SteadyClock:
    def __init__(
        self, wall: Callable[[], float] = time.time, steady: Callable[[], float] = uptime
    ) -> None:
        self._wall, self._steady = wall, steady
        self._offset = wall() - steady()
        self._checked_at: float | None = None
        self._jumped_at: float | None = None
        self._checking = threading.Lock()

    def now(self) -> datetime:
        return datetime.fromtimestamp(self._offset + self._steady(), UTC)

    def check(self) -> None:
        with self._checking:
            began = self._steady()
            if self._checked_at is not None and 0 <= began - self._checked_at < CHECK_SECONDS:
                return
            shared = _database_time()
            truth, ended = self._wall() if shared is None else shared, self._steady()
            self._checked_at = ended
            # The reading was made at some moment between the two, however long that took.
            error = truth - min(max(truth, self._offset + began), self._offset + ended)
            if abs(error) < JUMP_SECONDS:
                self._jumped_at = None
            elif shared is None and not self._jump_has_lasted(ended):
                return
            else:
                log.warning("The clock was corrected", extra={"fields": {"seconds": round(error)}})
            if abs(error) > TOLERANCE_SECONDS:
                self._offset += error

    def _jump_has_lasted(self, now: float) -> bool:
        self._jumped_at = self._jumped_at or now
        if now - self._jumped_at < JUMP_BELIEVED_AFTER_SECONDS:
            return False
        self._jumped_at = None
        return True


def _database_time() -> float | None:
    database = connections.current()
    if database.vendor != "postgresql":
        return None
    with database.cursor() as cursor:
        cursor.execute("SELECT extract(epoch FROM clock_timestamp())")
        return float(cursor.fetchone()[0])


_installed: SteadyClock | None = None


def install() -> None:
    """Keep time as described above from now on. Commands that soon end use the machine's."""
    global _installed
    _installed = SteadyClock()


def now() -> datetime:
    """Return the time. All code and every model's default must ask here."""
    return _installed.now() if _installed else timezone.now()  # noqa: TID251


def check() -> None:
    if _installed:
        _installed.check()
