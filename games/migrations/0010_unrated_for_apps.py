"""A game with a service app's member in it is unrated."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_reviews"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="unrated_because",
            field=models.CharField(
                choices=[
                    ("not_asked", "Not Asked"),
                    ("guest", "Guest"),
                    ("bot", "Bot"),
                    ("app", "App"),
                    ("same_opponents", "Same Opponents"),
                    ("cancelled", "Cancelled"),
                    ("sat_out", "Sat Out"),
                ],
                db_default="not_asked",
                default="not_asked",
                max_length=16,
            ),
        ),
    ]
