"""Finding opponents, and talking to them."""

from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game
from liarsdice_server.db.keys import ordered_uuid
from players.models import Player


class Invitation(models.Model):
    """Opens a private table to one player, until they decline, or join and then leave."""

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations", db_index=False)
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="invitations_sent")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="invited_once", fields=["player", "game"])]


class Ticket(models.Model):
    """A place in the queue for a quick match."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        MATCHED = "matched"
        CANCELLED = "cancelled"
        EXPIRED = "expired"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tickets")
    max_seats = models.PositiveSmallIntegerField()
    preset = models.CharField(max_length=32)
    turn_seconds = models.PositiveIntegerField()
    skill = models.FloatField(help_text="The player's, in rating points, when they queued.")
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="tickets")
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [
            models.Index(
                name="ticket_queue",
                fields=["max_seats", "preset", "turn_seconds", "created_at"],
                condition=Q(status="waiting"),
            )
        ]
        constraints = [
            models.CheckConstraint(
                name="ticket_has_game_when_matched",
                condition=Q(status="matched", game__isnull=False)
                | Q(status__in=["waiting", "cancelled", "expired"], game=None),
            )
        ]


class Message(models.Model):
    """Table talk. It stands apart from the log, so that it can be hidden or erased."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="messages", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1 in each game, in order of commit.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="messages")
    text = models.TextField()
    hidden = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="message_said_once", fields=["game", "number"])]


class Report(models.Model):
    """A message brought to the operator's notice."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    handled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="reported_once", fields=["message", "reporter"])
        ]
