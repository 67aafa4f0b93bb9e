"""Edits, reports, and invitations that can be sent again."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_clubs_and_co_organisers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="removed_by",
            field=models.UUIDField(help_text="Which organiser, if they had a table.", null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="closed",
            field=models.CharField(
                blank=True,
                choices=[("used", "Used"), ("withdrawn", "Withdrawn")],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="times_sent",
            field=models.PositiveIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="edits",
            field=models.JSONField(
                db_default={}, default=dict, help_text="When each setting last changed."
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="name",
            field=models.CharField(blank=True, help_text="Blank once erased.", max_length=80),
        ),
        migrations.CreateModel(
            name="TournamentReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("description", models.TextField(blank=True)),
                ("created_at", models.DateTimeField()),
                ("handled_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournament_reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "reporter"), name="tournament_reported_once"
                    )
                ],
            },
        ),
    ]
