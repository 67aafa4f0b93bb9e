"""The tournament, if any, that a game is part of."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_bank_and_limit"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="tournament",
            field=models.JSONField(
                help_text="Its id, name and round, as views show them.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="origin",
            field=models.CharField(
                choices=[
                    ("host", "Host"),
                    ("quick_match", "Quick Match"),
                    ("rematch", "Rematch"),
                    ("tournament", "Tournament"),
                ],
                db_default="host",
                default="host",
                max_length=16,
            ),
        ),
    ]
