"""Gives columns plainer names, and takes default times from the shared clock."""

import django.db.models.functions.comparison
from django.db import migrations, models

import liarsdice_server.timekeeping


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0015_webhook_events"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="delivery",
            name="delivery_in_lane",
        ),
        migrations.RenameField(
            model_name="delivery",
            old_name="strand",
            new_name="webhook_lane",
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                django.db.models.functions.comparison.Coalesce(
                    "webhook_lane", "webhook", "subscription_id", "player"
                ),
                models.F("due_at"),
                models.F("id"),
                condition=models.Q(("due_at__isnull", False)),
                name="delivery_in_lane",
            ),
        ),
        # Python applies these defaults, so no table needs to be rebuilt for them.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="auditentry",
                    name="at",
                    field=models.DateTimeField(
                        db_index=True, default=liarsdice_server.timekeeping.now
                    ),
                ),
                migrations.AlterField(
                    model_name="block",
                    name="created_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
                migrations.AlterField(
                    model_name="delivery",
                    name="created_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
                migrations.AlterField(
                    model_name="delivery",
                    name="due_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now, null=True),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="created_at",
                    field=models.DateTimeField(
                        db_index=True, default=liarsdice_server.timekeeping.now
                    ),
                ),
                migrations.AlterField(
                    model_name="serviceapp",
                    name="secret_made_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
                migrations.AlterField(
                    model_name="token",
                    name="created_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
                migrations.AlterField(
                    model_name="webhook",
                    name="created_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
            ]
        ),
    ]
