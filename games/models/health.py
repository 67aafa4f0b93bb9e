"""Signs of life from the server's own processes, and the times when there were none."""

from datetime import datetime
from typing import ClassVar

from django.db import models
from django.db.models import F, Q

from liarsdice_server.db.prepared import Prepared


class HeartbeatManager(models.Manager["Heartbeat"]):
    def of(self, part: str) -> models.QuerySet["Heartbeat"]:
        """Return a part's rows. It gains another whenever a process finds all of them locked."""
        return self.filter(name__startswith=part)

    def last_heard(self, part: str) -> datetime | None:
        heard = (row["at"] for row in _HEARTBEATS.rows() if row["name"].startswith(part))
        return max(heard, default=None)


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
