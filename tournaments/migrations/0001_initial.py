"""Tournaments, with their entrants, invitations and tables."""

import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import liarsdice_server.db.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0007_tournament_label"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "format",
                    models.CharField(
                        choices=[("swiss", "Swiss"), ("knockout", "Knockout")], max_length=16
                    ),
                ),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        help_text="In a knockout, as last worked out."
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField()),
                ("advance", models.PositiveSmallIntegerField()),
                ("rules", models.JSONField(help_text="Every option, resolved when it was made.")),
                ("clock", models.JSONField(help_text="As a game's view gives it.")),
                ("break_seconds", models.PositiveSmallIntegerField()),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")], max_length=16
                    ),
                ),
                ("invite_code", models.CharField(max_length=32)),
                ("max_players", models.PositiveSmallIntegerField()),
                ("rated", models.BooleanField()),
                (
                    "seed",
                    models.CharField(
                        help_text="Secret. Draws its lots, and none of its dice.", max_length=64
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("entering", "Entering"),
                            ("drawing", "Drawing"),
                            ("dealing", "Dealing"),
                            ("playing", "Playing"),
                            ("resting", "Resting"),
                            ("over", "Over"),
                        ],
                        default="entering",
                        max_length=16,
                    ),
                ),
                (
                    "round",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The last to start in full."
                    ),
                ),
                ("round_at", models.DateTimeField(null=True)),
                ("wake_at", models.DateTimeField(null=True)),
                ("cancelled_because", models.CharField(blank=True, max_length=24)),
                ("created_at", models.DateTimeField()),
                ("starts_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments_organised",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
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
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField(help_text="From 1 in each round.")),
                ("entrants", models.JSONField(help_text="Their numbers.")),
                (
                    "scores",
                    models.JSONField(
                        help_text="One for each entrant, once it has ended.", null=True
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairing",
                        to="games.game",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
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
                ("declined", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournament_invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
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
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="Stands for them in tables and opponents."
                    ),
                ),
                ("lot", models.PositiveIntegerField(help_text="The last tie-break.")),
                ("first_round", models.PositiveSmallIntegerField()),
                (
                    "withdrawn_because",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("withdrew", "Withdrew"),
                            ("removed", "Removed"),
                            ("no_show", "No Show"),
                            ("suspended", "Suspended"),
                            ("closed", "Closed"),
                        ],
                        max_length=16,
                    ),
                ),
                ("eliminated", models.BooleanField(default=False)),
                (
                    "score",
                    models.PositiveIntegerField(
                        default=0, help_text="In parts of `scoring.POINT`."
                    ),
                ),
                ("wins", models.PositiveSmallIntegerField(default=0)),
                ("opponents", models.JSONField(default=list)),
                (
                    "last_score",
                    models.PositiveIntegerField(
                        default=0, help_text="Null while playing.", null=True
                    ),
                ),
                ("last_round", models.PositiveSmallIntegerField(default=0)),
                ("final_rank", models.PositiveSmallIntegerField(null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entrants",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)),
                fields=["wake_at"],
                name="tournament_wake",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("phase", "playing")), fields=["id"], name="tournament_playing"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["visibility", "-created_at"], name="tournament_listing"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("advance__gte", 1),
                    ("advance__lt", models.F("table_size")),
                    ("max_players__range", (2, 1000)),
                    ("table_size__range", (2, 10)),
                ),
                name="tournament_settings_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("phase__in", ["playing", "over"]), ("wake_at__isnull", False), _connector="OR"
                ),
                name="tournament_wakes_until_it_ends",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("scores__isnull", True)),
                fields=["tournament"],
                name="pairing_unscored",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="paired_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                fields=("player", "tournament"), name="invited_to_tournament_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("player", "tournament"), name="entered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="entrant_numbered_once"
            ),
        ),
    ]
