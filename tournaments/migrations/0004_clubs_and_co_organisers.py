"""A description, a club, a season and co-organisers."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import liarsdice_server.db.keys


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_fair_standings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="club_id",
            field=models.UUIDField(
                db_index=True, help_text="Only its members take part.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="description",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rescheduled_at",
            field=models.DateTimeField(help_text="When `starts_at` last changed.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="season_id",
            field=models.UUIDField(db_index=True, null=True),
        ),
        migrations.CreateModel(
            name="CoOrganiser",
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
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="co_organising",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="co_organisers",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "tournament"), name="co_organises_once"
                    )
                ],
            },
        ),
    ]
