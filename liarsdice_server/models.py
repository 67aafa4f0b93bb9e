"""What is stored about the server itself."""

from contextlib import suppress

from django.conf import settings
from django.db import models

from languages.messages import t
from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY


class Site(models.Model):
    """Whose server it is, as its administrators wrote it. There is one row, or none yet."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=40, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    notice = models.CharField(max_length=300, blank=True)
    notice_ends_at = models.DateTimeField(null=True)
    privacy = models.TextField(blank=True)
    shipped_privacy = models.BooleanField(default=True, help_text="Whether that text follows.")
    terms = models.TextField(blank=True)

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.first() or cls()

    @classmethod
    def current_or_blank(cls) -> "Site":
        """For what must be served even while the database is away."""
        with suppress(*DATABASE_AWAY):
            return cls.current()
        return cls()

    @property
    def shown_name(self) -> str:
        return self.name or t("Liar's Dice")

    @property
    def shown_contact(self) -> str:
        return self.contact or settings.CONTACT

    @property
    def contact_uri(self) -> str:
        contact = self.shown_contact
        return contact if not contact or contact.startswith("https://") else f"mailto:{contact}"

    @property
    def shown_notice(self) -> str:
        return (
            self.notice if self.notice_ends_at and timekeeping.now() < self.notice_ends_at else ""
        )


class SizeReading(models.Model):
    """The database's size, once a day."""

    at = models.DateTimeField(primary_key=True)
    vendor = models.CharField(max_length=16, help_text="Sizes on different ones do not compare.")
    size = models.PositiveBigIntegerField(help_text="In bytes.")
