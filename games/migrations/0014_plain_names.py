"""Gives columns plainer names, and takes default times from the shared clock."""

from django.conf import settings
from django.db import migrations, models

import liarsdice_server.timekeeping


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_stalling_and_extended_limits"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seat",
            name="seat_recent",
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="seat_stirred",
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="seat_to_count",
        ),
        migrations.RenameField(
            model_name="game",
            old_name="held_for",
            new_name="reserved_for",
        ),
        migrations.RenameField(
            model_name="seat",
            old_name="held_until",
            new_name="game_ended_at",
        ),
        migrations.RenameField(
            model_name="seat",
            old_name="stirred_at",
            new_name="notified_at",
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "game_ended_at"], name="seat_recent"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("counted", False)),
                fields=["game_ended_at"],
                name="seat_to_count",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("notified_at__isnull", False)),
                fields=["player", "notified_at"],
                name="seat_notified",
            ),
        ),
        # Python applies these defaults, so no table needs to be rebuilt for them.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="report",
                    name="created_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
            ]
        ),
    ]
