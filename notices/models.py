"""The outbox, the places that it sends to, and who is looking at what.

`Webhook` and `Delivery` were released under the `players` label, which names their tables and admin
URLs, so their migrations are in that app.
"""

from typing import Self
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from oauth2_provider.models import RefreshToken

from languages.messages import Message
from liarsdice_server import timekeeping
from liarsdice_server.db.keys import ordered_uuid
from notices import results


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="webhooks")
    app_id = models.UUIDField(null=True, help_text="The client id of the app that added it.")
    # If set, it hears for this app's members, and not for `player`, who owns the app.
    service_app = models.ForeignKey(
        "players.ServiceApp", models.CASCADE, null=True, related_name="webhooks"
    )
    url = models.CharField(max_length=2000)
    secret = models.CharField(max_length=100)
    events = models.TextField(help_text="Notices, parted by spaces.")
    created_at = models.DateTimeField(default=timekeeping.now)
    last_delivered_at = models.DateTimeField(null=True)
    disabled_at = models.DateTimeField(null=True)
    disabled_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        app_label = "players"

    @property
    def disabled_sentence(self) -> Message:
        return results.sentence(self.disabled_reason)


def _signed_in() -> Q:
    personal = get_user_model().objects.filter(tokens=OuterRef("sign_in"))
    delegated = RefreshToken.objects.filter(token_family=OuterRef("sign_in"), revoked=None)
    return Q(Exists(personal)) | Q(Exists(delegated))


class PushSubscriptions(models.QuerySet["PushSubscription"]):
    def signed_in(self) -> Self:
        return self.filter(_signed_in())

    def signed_out(self) -> Self:
        return self.exclude(_signed_in())


class PushSubscription(models.Model):
    """One browser. It counts only while the sign-in that made it lasts."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="push_subscriptions"
    )
    sign_in = models.UUIDField(help_text="A personal token's id, or an app's token family.")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100, help_text="The browser's public key, in base64url.")
    auth = models.CharField(max_length=30, help_text="The browser's secret, in base64url.")
    created_at = models.DateTimeField(default=timekeeping.now)
    last_delivered_at = models.DateTimeField(null=True)

    objects = PushSubscriptions.as_manager()


class PushKey(models.Model):
    """The server's one VAPID key. Every subscription is bound to it, so it never changes."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    private_pem = models.TextField()


class Pause(models.Model):
    """A webhook or a browser's push service asked, with `Retry-After`, to be left alone."""

    receiver_id = models.UUIDField(primary_key=True, help_text="A webhook's or a subscription's.")
    until = models.DateTimeField()


class ApiProcess(models.Model):
    """An API process that holds waiting clients. Its open looks count only while it reports."""

    id = models.UUIDField(primary_key=True)
    reported_at = models.DateTimeField()


class Look(models.Model):
    """A stretch of time in which a player kept a stream or long polls open on one topic."""

    id = models.UUIDField(primary_key=True, default=ordered_uuid)
    process = models.ForeignKey(ApiProcess, models.CASCADE, related_name="looks")
    # No foreign key: these are written in bulk, which one closed account must not spoil.
    player_id = models.UUIDField(db_index=True)
    topic = models.CharField(max_length=64)
    ended_at = models.DateTimeField(null=True)


class Delivery(models.Model):
    """A row of the outbox. It commits with the change that it tells of, so it cannot be lost."""

    class Channel(models.TextChoices):
        WEBHOOK = "webhook"
        EMAIL = "email"
        PUSH = "push"

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        DROPPED = "dropped"
        FAILED = "failed"

    class Lease(models.TextChoices):
        """A courier's hold on a pending row. It lapses when `due_at` passes."""

        NONE = "none"
        CLAIMED = "claimed"
        # In a message that is on its way, perhaps together with other rows.
        SENDING = "sending"

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=16, choices=Channel)
    # No constraint: a move must not fail because the webhook was removed a moment before.
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, null=True, related_name="deliveries", db_constraint=False
    )
    # No foreign key, so that the record of a push outlasts its subscription.
    subscription_id = models.UUIDField(null=True)
    webhook_lane = models.UUIDField(null=True, help_text="Its lane, where a webhook has several.")
    # A webhook gets the rows of one series in the order of `seq`, whatever fails on the way.
    series = models.UUIDField(null=True)
    seq = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=32, help_text="A notice, or a channel's own kind.")
    data = models.JSONField(default=dict, help_text="Never dice, and never a secret.")
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(default=timekeeping.now)
    due_at = models.DateTimeField(null=True, default=timekeeping.now)
    lease = models.CharField(max_length=16, choices=Lease, default=Lease.NONE)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=200, blank=True, help_text="Of the last attempt.")

    class Meta:
        app_label = "players"
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(name="delivery_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(
                Coalesce("webhook_lane", "webhook", "subscription_id", "player"),
                "due_at",
                "id",
                name="delivery_in_lane",
                condition=Q(due_at__isnull=False),
            ),
            models.Index(
                name="delivery_leased",
                fields=["due_at"],
                condition=Q(lease__in=["claimed", "sending"]),
            ),
            models.Index(name="delivery_by_status", fields=["status", "created_at"]),
            models.Index(
                name="delivery_in_series",
                fields=["series", "seq"],
                condition=Q(series__isnull=False),
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="delivery_is_due_while_pending",
                condition=Q(status="pending", due_at__isnull=False)
                | Q(status__in=["delivered", "dropped", "failed"], due_at=None),
            )
        ]

    @property
    def result_sentence(self) -> Message:
        return results.sentence(self.result)
