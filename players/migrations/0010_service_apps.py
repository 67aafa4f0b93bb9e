"""Service apps, their members and tokens, and order among a webhook's messages."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0009_push"),
        migrations.swappable_dependency(settings.OAUTH2_PROVIDER_APPLICATION_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AppShutdown",
            fields=[
                ("app_id", models.UUIDField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="ServiceApp",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        editable=False,
                        help_text="The client id.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("secret_digest", models.CharField(editable=False, max_length=64)),
                ("secret_made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("approved_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ServiceToken",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="player_kind_known",
        ),
        migrations.AddField(
            model_name="delivery",
            name="seq",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="delivery",
            name="series",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="delivery",
            name="strand",
            field=models.UUIDField(help_text="Its lane, where a webhook has several.", null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="app_name",
            field=models.CharField(db_default="", default="", editable=False, max_length=60),
        ),
        migrations.AddField(
            model_name="player",
            name="external_id",
            field=models.CharField(db_default="", default="", editable=False, max_length=255),
        ),
        migrations.AlterField(
            model_name="player",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Person"),
                    ("guest", "Guest"),
                    ("member", "Member"),
                    ("bot", "Bot"),
                    ("deleted", "Deleted"),
                ],
                default="person",
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("series__isnull", False)),
                fields=["series", "seq"],
                name="delivery_in_series",
            ),
        ),
        migrations.AddField(
            model_name="serviceapp",
            name="registration",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="service",
                to=settings.OAUTH2_PROVIDER_APPLICATION_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="app",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="members",
                to="players.serviceapp",
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="service_app",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="webhooks",
                to="players.serviceapp",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["person", "guest", "member", "bot", "deleted"])),
                name="player_kind_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("app__isnull", False)),
                fields=("app", "external_id"),
                name="member_once",
            ),
        ),
        migrations.AddField(
            model_name="servicetoken",
            name="app",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to="players.serviceapp",
            ),
        ),
    ]
