"""The daily backup. Every API process looks whether one is due, and one of them makes it."""

import logging
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils.crypto import salted_hmac

from liarsdice_server import timekeeping
from liarsdice_server.backups.faults import BackupError
from liarsdice_server.backups.models import DailyBackup
from liarsdice_server.backups.series import Series
from liarsdice_server.process.background import Job, Repeater

EVERY = timedelta(days=1)
SIGN_OF_LIFE_SECONDS = 5
# After a failure a process waits this long, or so many times as long as the attempt took.
RETRY_SECONDS, RETRY_FACTOR = 60, 20

log = logging.getLogger("liarsdice.backups")
_resting_until = 0.0


def series() -> Series | None:
    """Servers may share a folder, so each puts a mark of its own in its files' names."""
    mark = salted_hmac("liarsdice.backups", "", algorithm="sha256").hexdigest()[:8]
    return Series(settings.BACKUP_DIR, f"liarsdice-{mark}") if settings.BACKUP_DIR else None


def back_up_if_due() -> None:
    global _resting_until
    backups, began = series(), time.monotonic()
    if backups is None or began < _resting_until:
        return
    state, _ = DailyBackup.objects.get_or_create(pk=DailyBackup.ONLY)
    if state.running or not (_is_due(state, backups) and (started := _claim(state))):
        return
    # If this process freezes and another takes over, its later writes match no row.
    mine = DailyBackup.objects.filter(started_at=started)
    fault = _make(backups, mine)
    if fault:
        _resting_until = time.monotonic() + max(
            RETRY_SECONDS, RETRY_FACTOR * (time.monotonic() - began)
        )
        log.error("The daily backup failed", extra={"fields": {"cause": fault}})
        mine.update(alive_at=None, **_failure(fault))
    else:
        mine.update(alive_at=None, fault="", good_at=started)


def _is_due(state: DailyBackup, backups: Series) -> bool:
    """The folder is asked too, since it may have been changed or emptied."""

    def recent(moment: datetime | None) -> bool:
        return moment is not None and abs(timekeeping.now() - moment) < EVERY

    return bool(state.trouble) or not (
        recent(state.good_at) and any(map(recent, backups.files().values()))
    )


def _claim(state: DailyBackup) -> datetime | None:
    """Begin an attempt and return its moment, unless another has begun since `state` was read."""
    now = timekeeping.now()
    unchanged = DailyBackup.objects.filter(started_at=state.started_at, alive_at=state.alive_at)
    abandoned = _failure(DailyBackup.ABANDONED) if state.alive_at else {}
    return now if unchanged.update(started_at=now, alive_at=now, **abandoned) else None


def _make(backups: Series, mine: QuerySet[DailyBackup]) -> str:
    """Make the backup, and return what went wrong, if anything did."""

    def show_life() -> None:
        mine.filter(alive_at__isnull=False).update(alive_at=timekeeping.now())

    keeper = Repeater(show_life, SIGN_OF_LIFE_SECONDS)
    keeper.start()
    try:
        file = backups.add(settings.BACKUP_KEEP)
    except BackupError as error:
        return str(error)
    finally:
        keeper.stop()
    log.info("Made the daily backup", extra={"fields": {"file": str(file)}})
    return ""


def _failure(fault: str) -> dict[str, object]:
    return {"fault": fault, "failed_at": timekeeping.now(), "failures": F("failures") + 1}


# With no queue it has a thread to itself. On a worker it would take one that deadlines need.
JOB = Job("back_up", back_up_if_due, seconds=10, queue=None)
