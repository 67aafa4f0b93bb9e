import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0021_held_turn_notices"),
        ("players", "0020_audit_pruning"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Solver",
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
                (
                    "points",
                    models.PositiveSmallIntegerField(default=0, help_text="They decide the level."),
                ),
                ("tried", models.PositiveIntegerField(default=0)),
                ("solved", models.PositiveIntegerField(default=0)),
                (
                    "streak",
                    models.PositiveIntegerField(
                        default=0, help_text="As it stood on `streak_day`."
                    ),
                ),
                (
                    "streak_day",
                    models.DateField(help_text="Of the last daily puzzle that counted.", null=True),
                ),
                ("best_streak", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("position", models.JSONField()),
                (
                    "answer",
                    models.JSONField(help_text="Secret until a player has made an attempt."),
                ),
                ("level", models.PositiveSmallIntegerField()),
                ("day", models.DateField(help_text="In UTC.", null=True, unique=True)),
                (
                    "move",
                    models.PositiveIntegerField(
                        help_text="An index into its review's moves.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.JSONField()),
                ("solved", models.BooleanField()),
                ("created_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="coach.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SearchedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.UniqueConstraint(
                fields=("game", "move"), name="one_puzzle_for_a_mistake"
            ),
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("game", None), ("move", None), ("owner", None)),
                    models.Q(
                        ("day", None),
                        ("game__isnull", False),
                        ("move__isnull", False),
                        ("owner__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="a_mistake_has_its_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("player", "puzzle"), name="one_attempt_counts"
            ),
        ),
        migrations.AddConstraint(
            model_name="searchedgame",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="searched_once"),
        ),
    ]
