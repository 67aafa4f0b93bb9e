"""What operators have done."""

from django.db import models

from liarsdice_server import timekeeping
from players.models.accounts import Player


class AuditEntry(models.Model):
    """Commits with the action that it records. Triggers refuse any change but its pruning."""

    at = models.DateTimeField(default=timekeeping.now, db_index=True)
    # Null for what was done from the command line.
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=32)
    # Plain ids, so that an entry outlasts whatever it names.
    game_id = models.UUIDField(null=True, db_index=True)
    player_id = models.UUIDField(null=True, db_index=True)
    detail = models.CharField(max_length=200, blank=True)
    reason = models.TextField()

    class Meta:
        verbose_name_plural = "audit log"
        default_permissions = ("view",)
        permissions = [
            ("moderate", "Can suspend players, revoke tokens and handle reports"),
            ("referee", "Can extend, resolve and cancel games, and remove players from them"),
            ("operate", "Can pause all clocks, retry deliveries and assign roles"),
        ]


class AuditCutoff(models.Model):
    """The triggers let entries from before this be deleted. With no row, none can be."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
