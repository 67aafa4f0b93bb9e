"""Ratings, and each change to them."""

from django.db import models

from players.models.accounts import Player


class Rating(models.Model):
    """Made by a player's first rated game."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="As shown and ranked; follows from mu and sigma.")
    games = models.PositiveIntegerField(default=0)
    established = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(name="rating_ranking", fields=["-established", "-points", "player"])
        ]


class RatingChange(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    game_id = models.UUIDField(db_index=True)
    before = models.IntegerField()
    after = models.IntegerField()
    establishing = models.BooleanField(
        default=False, db_default=False, help_text="This game made the rating established."
    )
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(name="rating_change_recent", fields=["player", "-id"])]
        constraints = [models.UniqueConstraint(name="rated_once", fields=["player", "game_id"])]
