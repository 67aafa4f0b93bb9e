"""Seasons, with their evenings and standings."""

import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("tournaments", "0004_clubs_and_co_organisers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("first_day", models.DateField()),
                ("time", models.TimeField()),
                ("time_zone", models.CharField(max_length=64)),
                ("every_days", models.PositiveSmallIntegerField()),
                (
                    "best",
                    models.PositiveSmallIntegerField(
                        help_text="How many results count, or all.", null=True
                    ),
                ),
                ("settings", models.JSONField(help_text="The plan of each event.")),
                (
                    "unattended",
                    models.PositiveSmallIntegerField(default=0, help_text="Evenings in a row."),
                ),
                (
                    "stopped",
                    models.BooleanField(
                        default=False, help_text="It was ended, and takes no evenings."
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Tells streams of a change."),
                ),
                (
                    "wake_at",
                    models.DateTimeField(help_text="When the sweep must next look.", null=True),
                ),
                ("created_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="clubs.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="From 1, in the order they were added."
                    ),
                ),
                (
                    "index",
                    models.PositiveSmallIntegerField(
                        help_text="Its place in the season's pattern, from 0. Null for an extra.",
                        null=True,
                    ),
                ),
                ("day", models.DateField()),
                ("time", models.TimeField()),
                (
                    "moved",
                    models.BooleanField(
                        default=False, help_text="By hand, so it ignores the pattern."
                    ),
                ),
                (
                    "sequence",
                    models.PositiveIntegerField(default=0, help_text="Of changes, for calendars."),
                ),
                (
                    "called_off",
                    models.CharField(
                        blank=True, help_text="Why, with no tournament.", max_length=24
                    ),
                ),
                (
                    "settled",
                    models.BooleanField(
                        default=False,
                        help_text="It is over, and any scores are among the standings.",
                    ),
                ),
                ("reminded_at", models.DateTimeField(null=True)),
                (
                    "reminded_of",
                    models.DateTimeField(help_text="The start that members were told.", null=True),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evening",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evenings",
                        to="clubs.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scores", models.JSONField(help_text="Best first, in hundredths of a point.")),
                (
                    "evenings",
                    models.JSONField(help_text="The number of the evening of each score."),
                ),
                (
                    "won",
                    models.BooleanField(
                        default=False, help_text="They came first, and the season is over."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="season_standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standings",
                        to="clubs.season",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)),
                fields=["wake_at"],
                name="season_wake",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("ended_at__isnull", False), ("wake_at__isnull", False), _connector="OR"
                ),
                name="season_wakes_until_it_ends",
            ),
        ),
        migrations.AddConstraint(
            model_name="evening",
            constraint=models.UniqueConstraint(
                fields=("season", "number"), name="evening_numbered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("season", "player"), name="standing_once"),
        ),
    ]
