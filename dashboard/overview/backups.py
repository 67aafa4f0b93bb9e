"""The daily backup on the overview: how old the last good one is, and what has gone wrong."""

from collections.abc import Iterator

from django.conf import settings

from dashboard.overview.warnings import Alarm, Reading
from dashboard.times import duration, relative
from liarsdice_server import timekeeping
from liarsdice_server.backups.daily import EVERY
from liarsdice_server.backups.models import DailyBackup

OVERDUE_SECONDS = EVERY.total_seconds() + 2 * 3600


def readings(state: DailyBackup) -> Iterator[Reading]:
    if not settings.BACKUP_DIR:
        yield Reading("Daily backups", "Off", False)
        return
    age = state.age_seconds
    if age is None:
        yield Reading("Last good backup", "None yet", False)
    else:
        yield Reading("Last good backup", f"{duration(age)} ago", age < OVERDUE_SECONDS)
    if state.running and state.started_at:
        yield Reading("Backup under way", f"Begun {relative(state.started_at)}", True)
    if state.failed_at and timekeeping.now() - state.failed_at < EVERY:
        yield Reading("Last failed backup", relative(state.failed_at), not state.trouble)


def alarms(state: DailyBackup) -> Iterator[Alarm]:
    if not settings.BACKUP_DIR:
        return
    if state.trouble:
        yield Alarm("The daily backup failed.", f"{state.trouble} It will be tried again.")
    elif (age := state.age_seconds) and age >= OVERDUE_SECONDS:
        yield Alarm(
            f"The last good backup is {duration(age)} old.",
            "Check that the disk of `LIARSDICE_BACKUP_DIR` answers, and restart the server.",
        )
