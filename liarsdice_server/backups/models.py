"""How the daily backup stands, kept where every process can see it."""

from datetime import timedelta

from django.db import models

from liarsdice_server import timekeeping


class DailyBackup(models.Model):
    """Backups leave this row out, or a restored server would find one for ever half made."""

    ONLY = 1
    # An attempt that gives no sign of life for this long was killed, or has frozen.
    SILENCE = timedelta(seconds=30)
    ABANDONED = "The process that was making it stopped or froze half-way."

    started_at = models.DateTimeField(null=True, help_text="Of the latest attempt.")
    alive_at = models.DateTimeField(null=True, help_text="Null once that attempt has ended.")
    good_at = models.DateTimeField(null=True, help_text="When the last good backup was begun.")
    fault = models.TextField(blank=True, help_text="Empty again after a good backup.")
    failed_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    @classmethod
    def read(cls) -> "DailyBackup":
        return cls.objects.first() or cls()

    @property
    def running(self) -> bool:
        return self.alive_at is not None and abs(timekeeping.now() - self.alive_at) < self.SILENCE

    @property
    def trouble(self) -> str:
        return self.ABANDONED if self.alive_at and not self.running else self.fault

    @property
    def age_seconds(self) -> float | None:
        return (timekeeping.now() - self.good_at).total_seconds() if self.good_at else None
