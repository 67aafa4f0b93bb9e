"""Where a player wants to hear news, and the news that they are owed."""

from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from liarsdice_server.db.keys import ordered_uuid
from players.models.accounts import Player


class Notice(models.TextChoices):
    """The kinds of news about games."""

    YOUR_TURN = "your_turn"
    DEADLINE_NEAR = "deadline_near"
    GAME_STARTED = "game_started"
    GAME_OVER = "game_over"
    INVITATION = "invitation"


class AccountMail(models.TextChoices):
    """The kinds of mail about the account itself."""

    CONFIRMATION = "confirmation"
    PASSWORD_RESET = "password_reset"


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="webhooks")
    app_id = models.UUIDField(null=True, help_text="The client id of the app that added it.")
    url = models.CharField(max_length=2000)
    secret = models.CharField(max_length=100)
    events = models.CharField(max_length=200, help_text="Notices, parted by spaces.")
    created_at = models.DateTimeField(default=timezone.now)
    last_delivered_at = models.DateTimeField(null=True)
    disabled_at = models.DateTimeField(null=True)
    disabled_reason = models.CharField(max_length=200, blank=True)


class Delivery(models.Model):
    """A row of the outbox. It commits with the change that it tells of, so it cannot be lost."""

    class Channel(models.TextChoices):
        WEBHOOK = "webhook"
        EMAIL = "email"

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        DROPPED = "dropped"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=16, choices=Channel)
    # No constraint: a move must not fail because the webhook was removed a moment before.
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, null=True, related_name="deliveries", db_constraint=False
    )
    kind = models.CharField(max_length=32, help_text="A notice, or a channel's own kind.")
    data = models.JSONField(default=dict, help_text="Never dice, and never a secret.")
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=200, blank=True, help_text="Of the last attempt.")

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(name="delivery_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="delivery_by_status", fields=["status", "created_at"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="delivery_is_due_while_pending",
                condition=Q(status="pending", due_at__isnull=False)
                | Q(status__in=["delivered", "dropped", "failed"], due_at=None),
            )
        ]
