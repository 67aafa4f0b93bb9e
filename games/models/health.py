"""Signs of life from the server's own processes, and the times when there were none."""

from datetime import datetime
from typing import ClassVar

from django.db import models
from django.db.models import F, Q

from liarsdice_server.db import connections
from liarsdice_server.db.prepared import Prepared

# Through the ORM this is four round trips, and two fifths of an idle server's work.
_STAMP = """
    UPDATE games_heartbeat SET at = CASE WHEN at < %s THEN %s ELSE at END
    WHERE name = (SELECT name FROM games_heartbeat WHERE name LIKE %s ORDER BY name LIMIT 1 {lock})
"""


class HeartbeatManager(models.Manager["Heartbeat"]):
    """A part's rows begin with its name. It gains another whenever all of them are locked."""

    def last_heard(self, part: str) -> datetime | None:
        heard = (row["at"] for row in _HEARTBEATS.rows() if row["name"].startswith(part))
        return max(heard, default=None)

    def stamp_free_row(self, part: str, now: datetime) -> bool:
        """Bring one of a part's rows up to now. Return False if it has none that is not locked."""
        database = connections.current()
        skips = database.features.has_select_for_update_skip_locked
        sql = _STAMP.format(lock="FOR UPDATE SKIP LOCKED" if skips else "")
        at = database.ops.adapt_datetimefield_value(now)
        with database.cursor() as cursor:
            cursor.execute(sql, [at, at, f"{part}%"])
            return bool(cursor.rowcount)


class Heartbeat(models.Model):
    # RELIEF is an API process that sweeps because no worker does.
    API, SWEEP, RELIEF = "api", "sweep", "relief"
    # Stamped by any process that could not send a wake-up.
    LOSS = "loss"

    name = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()

    objects: ClassVar[HeartbeatManager] = HeartbeatManager()


# Even an idle server reads these several times a second.
_HEARTBEATS = Prepared(Heartbeat.objects.all, name=lambda: F("name"), at=lambda: F("at"))


class Outage(models.Model):
    """A time that no player is charged for."""

    MAINTENANCE = "maintenance"

    cause = models.CharField(max_length=16, help_text="A heartbeat's name, or `maintenance`.")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True, help_text="Null while it lasts.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="outage_open_once", fields=["cause"], condition=Q(ended_at=None)
            )
        ]
