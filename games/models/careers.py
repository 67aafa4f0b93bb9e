"""Running totals of the seats marked `counted`, so that a profile need not read a whole history.

They hold bare ids, since the games that they add up outlive their players' accounts.
"""

from django.db import models


class Career(models.Model):
    player_id = models.UUIDField(primary_key=True)
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    bids_called = models.PositiveBigIntegerField()
    bluffs = models.PositiveBigIntegerField()
    calls = models.PositiveBigIntegerField()
    calls_right = models.PositiveBigIntegerField()


class Rivalry(models.Model):
    """Two players' finished games of one visibility, from the side of the one with the lower id."""

    pk = models.CompositePrimaryKey("player_id", "other_id", "visibility")
    player_id = models.UUIDField()
    other_id = models.UUIDField()
    visibility = models.CharField(max_length=16)
    games = models.PositiveIntegerField()
    ahead = models.PositiveIntegerField()
    behind = models.PositiveIntegerField()
