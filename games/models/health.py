"""Signs of life from the server's own processes, and the times when there were none."""

from django.db import models
from django.db.models import Q


class Heartbeat(models.Model):
    API, SWEEP = "api", "sweep"

    name = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()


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
