"""Held seats, and a manager who does not sit."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_tournament_label"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="held_for",
            field=models.JSONField(help_text="Ids of the players whose seats are held.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="manager",
            field=models.ForeignKey(
                db_index=False,
                help_text="Made the table without sitting, and stands in for a host.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="managed_games",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("manager__isnull", False)),
                fields=["manager", "ended_at"],
                name="game_managed",
            ),
        ),
    ]
