"""The names of all the notices no longer fit in 200 characters."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0014_former_names")]

    operations = [
        migrations.AlterField(
            model_name="webhook",
            name="events",
            field=models.TextField(help_text="Notices, parted by spaces."),
        ),
    ]
