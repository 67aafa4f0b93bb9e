"""Removals, the fate of invitations, quick-match entropy, and why a game is unrated."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import liarsdice_server.db.keys


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("players", "0004_established_ratings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NextSeed",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("seed", models.CharField(help_text="Secret.", max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="invitation_changes",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[("host", "Host"), ("quick_match", "Quick Match"), ("rematch", "Rematch")],
                db_default="host",
                default="host",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="unrated_because",
            field=models.CharField(
                choices=[
                    ("not_asked", "Not Asked"),
                    ("guest", "Guest"),
                    ("bot", "Bot"),
                    ("same_opponents", "Same Opponents"),
                    ("cancelled", "Cancelled"),
                    ("sat_out", "Sat Out"),
                ],
                db_default="not_asked",
                default="not_asked",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("left", "Left"),
                ],
                db_default="open",
                default="open",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="no_show_at",
            field=models.DateTimeField(help_text="Left a quick match without a move.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="rating_change",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="allow_vacation",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="ticket",
            name="entropy",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="ticket",
            name="seed",
            field=models.CharField(db_default="", default="", help_text="Secret.", max_length=64),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=liarsdice_server.db.keys.ordered_uuid,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="removals",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "game"), name="removed_once")
                ],
            },
        ),
    ]
