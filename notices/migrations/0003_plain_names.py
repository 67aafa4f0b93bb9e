"""Gives columns plainer names, and takes default times from the shared clock."""

from django.db import migrations, models

import liarsdice_server.timekeeping


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0002_pause"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="Lookout",
            new_name="ApiProcess",
        ),
        migrations.RenameField(
            model_name="look",
            old_name="lookout",
            new_name="process",
        ),
        # Python applies these defaults, so no table needs to be rebuilt for them.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="pushsubscription",
                    name="created_at",
                    field=models.DateTimeField(default=liarsdice_server.timekeeping.now),
                ),
            ]
        ),
    ]
