"""Push subscriptions, the key that signs pushes, and who is looking at what."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import liarsdice_server.db.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Lookout",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("reported_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("private_pem", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Look",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=liarsdice_server.db.keys.ordered_uuid,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("player_id", models.UUIDField(db_index=True)),
                ("topic", models.CharField(max_length=64)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "lookout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="looks",
                        to="notices.lookout",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PushSubscription",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "sign_in",
                    models.UUIDField(help_text="A personal token's id, or an app's token family."),
                ),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                (
                    "p256dh",
                    models.CharField(
                        help_text="The browser's public key, in base64url.", max_length=100
                    ),
                ),
                (
                    "auth",
                    models.CharField(
                        help_text="The browser's secret, in base64url.", max_length=30
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_delivered_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="push_subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
