"""Accounts whose erasure has begun."""

from django.db import models


class Closing(models.Model):
    """Commits with the closing of an account, and goes once nothing of the person is left."""

    player_id = models.UUIDField(primary_key=True)
    begun_at = models.DateTimeField()
