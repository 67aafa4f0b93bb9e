"""The review of an ended game, while it is worked out and once it is kept."""

from django.db import models
from django.db.models import Q

from games.models.game import Game


class Review(models.Model):
    """It names seats, never players, and holds nothing that the game's log does not imply."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="+")
    asked_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, help_text="When a worker may next take it up.")
    rounds_done = models.PositiveIntegerField(default=0)
    moves_done = models.PositiveIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0, help_text="Since it last got further.")
    answer = models.BinaryField(null=True, help_text="The JSON that is served, compressed.")

    class Meta:
        indexes = [
            models.Index(name="review_due", fields=["due_at"], condition=Q(due_at__isnull=False))
        ]
        constraints = [
            models.CheckConstraint(
                name="review_is_due_until_done",
                condition=Q(due_at=None, answer__isnull=False)
                | Q(due_at__isnull=False, answer__isnull=True),
            )
        ]


class ReviewPart(models.Model):
    """The judged moves of some rounds, kept until the whole review is."""

    pk = models.CompositePrimaryKey("review", "first_round")
    review = models.ForeignKey(Review, models.CASCADE, related_name="parts", db_index=False)
    first_round = models.PositiveIntegerField()
    moves = models.JSONField()
