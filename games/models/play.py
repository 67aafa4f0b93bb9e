"""What happened in a game: its rounds, their bids, and the public log."""

from django.db import models
from django.db.models import Q

from games.engine.rules import MAX_SEATS
from games.models.game import Game
from liarsdice_server.db.keys import ordered_uuid


class Round(models.Model):
    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    opener = models.PositiveSmallIntegerField()
    dice_in_play = models.PositiveSmallIntegerField()
    ones_wild = models.BooleanField()
    palifico = models.BooleanField()
    locked_face = models.PositiveSmallIntegerField(null=True)
    # Only the store reads this. Everything else takes an ended round's hands from its outcome.
    hands = models.JSONField(help_text="A list of dice for each seat. Secret.")
    extra = models.JSONField(null=True, help_text="Engine fields that have no column. Secret.")
    outcome = models.JSONField(null=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="round_dealt_once", fields=["game", "number"]),
            models.CheckConstraint(
                name="round_in_range",
                condition=Q(number__gte=1, opener__lt=MAX_SEATS, dice_in_play__gte=2)
                & (Q(locked_face=None) | Q(locked_face__range=(1, 6))),
            ),
            models.CheckConstraint(
                name="round_has_outcome_when_ended",
                condition=Q(ended_at=None, outcome__isnull=True)
                | Q(ended_at__isnull=False, outcome__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Bid(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="bids", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1 in each round.")
    seat = models.PositiveSmallIntegerField()
    quantity = models.PositiveSmallIntegerField()
    face = models.PositiveSmallIntegerField()
    auto = models.BooleanField(help_text="Made by the stand-in.")
    extra = models.JSONField(null=True, help_text="Engine fields that have no column.")
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="bid_placed_once", fields=["round", "number"]),
            models.CheckConstraint(
                name="bid_in_range",
                condition=Q(
                    number__gte=1,
                    seat__lt=MAX_SEATS,
                    quantity__range=(1, 6 * MAX_SEATS),
                    face__range=(1, 6),
                ),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.quantity}×{self.face}"


class Event(models.Model):
    """One line of the log, which is the same for every reader and never holds a hidden die."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=32)
    data = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(name="event_counts_from_1", condition=Q(seq__gte=1))]
