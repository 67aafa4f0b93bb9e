"""Finding opponents, and talking to them."""

from typing import Any
from uuid import UUID, uuid4

from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.db.models.deletion import Collector

from games.models.game import Game
from liarsdice_server import timekeeping
from liarsdice_server.db.keys import ordered_uuid
from players.models import Player


class Invitation(models.Model):
    """While it is open, it shows a private table to one player. A seat is what accepts it."""

    class Status(models.TextChoices):
        OPEN = "open"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        # The player sat down, and then got up or was removed.
        LEFT = "left"

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations", db_index=False)
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="invitations_sent")
    status = models.CharField(
        max_length=16, choices=Status, default=Status.OPEN, db_default=Status.OPEN
    )
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="invited_once", fields=["player", "game"])]


class Removal(models.Model):
    """Keeps a player whose seat was cleared away from that table, until its host invites them."""

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals", db_index=False)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="removed_once", fields=["player", "game"])]


class NextSeed(models.Model):
    """The seed of a player's next ticket, fixed before the server hears their entropy."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    seed = models.CharField(max_length=64, help_text="Secret.")


class Ticket(models.Model):
    """A place in the queue for a quick match."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        MATCHED = "matched"
        CANCELLED = "cancelled"
        EXPIRED = "expired"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tickets")
    # It waits only while this lasts. Null for a service app's member, who never signs in.
    sign_in = models.UUIDField(
        null=True, help_text="A personal token's id, or an app's token family."
    )
    max_seats = models.PositiveSmallIntegerField()
    preset = models.CharField(max_length=32)
    turn_seconds = models.PositiveIntegerField()
    automated = models.BooleanField(default=False, db_default=False, help_text="As its player is.")
    allow_vacation = models.BooleanField(default=False, db_default=False)
    entropy = models.CharField(max_length=64, blank=True, default="", db_default="")
    # The game's seed, if this is the last of its tickets. Blank in tickets older than the column.
    seed = models.CharField(max_length=64, default="", db_default="", help_text="Secret.")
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
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="message_said_once", fields=["game", "number"])]


def keep_without_words(collector: Collector, field: Any, reports: Any, using: str) -> None:
    """A report outlives its message, less its complaint, which may name or quote the author."""
    column = field.model._meta.get_field
    said_in = field.related_model.objects.filter(id=OuterRef("message")).values("game")
    collector.add_field_update(column("game"), Subquery(said_in), reports)
    collector.add_field_update(column("reason"), "", reports)
    collector.add_field_update(field, None, reports)


class Report(models.Model):
    """A message brought to the operator's notice."""

    message = models.ForeignKey(
        Message, keep_without_words, null=True, related_name="reports", db_index=False
    )
    # Null until the message is erased.
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+", db_index=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timekeeping.now)
    handled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="reported_once", fields=["message", "reporter"])
        ]

    @property
    def table_id(self) -> UUID | None:
        """The game in which the message was said, whether or not that has been erased."""
        return self.message.game_id if self.message else self.game_id
