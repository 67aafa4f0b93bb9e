"""The record that makes a retry safe."""

from django.db import models

from players.models import Player


class Receipt(models.Model):
    """Commits with the change that a keyed request made. Its key refuses a second one."""

    pk = models.CompositePrimaryKey("player", "key")
    # No constraint: checking one would lock the player's row on every move.
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, db_constraint=False)
    key = models.UUIDField(help_text="A hash of the Idempotency-Key.")
    fingerprint = models.UUIDField(help_text="A hash of the method, path and parsed body.")
    subject = models.UUIDField(help_text="What the request made or changed, usually a game.")
    created_at = models.DateTimeField(db_index=True)
