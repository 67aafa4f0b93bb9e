"""A player's time zone and quiet hours."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0007_app_sign_ins"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="quiet_from",
            field=models.TimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="quiet_to",
            field=models.TimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="time_zone",
            field=models.CharField(db_default="UTC", default="UTC", max_length=64),
        ),
    ]
