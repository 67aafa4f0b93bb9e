"""Apps that sign in as themselves, and bring their own players."""

from uuid import uuid4

from django.db import models
from oauth2_provider.models import Application

from liarsdice_server import timekeeping


class ServiceApp(models.Model):
    """What a service app has beyond the name and owner that every app has."""

    id = models.UUIDField(primary_key=True, editable=False, help_text="The client id.")
    registration = models.OneToOneField(Application, models.CASCADE, related_name="service")
    secret_digest = models.CharField(max_length=64, editable=False)
    secret_made_at = models.DateTimeField(default=timekeeping.now)
    approved_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.registration.name)


class ServiceToken(models.Model):
    """Exists only while its app is approved, and is stored hashed."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    app = models.ForeignKey(ServiceApp, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField()


class AppShutdown(models.Model):
    """Commits with the end of an app's approval, and goes once its members have left their games.

    If the app itself is gone, they are erased too.
    """

    app_id = models.UUIDField(primary_key=True)
