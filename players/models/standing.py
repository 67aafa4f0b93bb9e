"""How players stand with one another: ratings and blocks."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from players.models.accounts import Player


class Rating(models.Model):
    """Made by a player's first rated game."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="As shown and ranked; follows from mu and sigma.")
    games = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(name="rating_ranking", fields=["-points", "player"])]


class RatingChange(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    game_id = models.UUIDField()
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="rated_once", fields=["player", "game_id"])]


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="blocked_once", fields=["player", "blocked"]),
            models.CheckConstraint(name="block_is_of_another", condition=~Q(player=F("blocked"))),
        ]
