"""A report stays when its message is erased."""

import django.db.models.deletion
from django.db import migrations, models

import games.models.social


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_closings"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="message",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=games.models.social.keep_without_words,
                related_name="reports",
                to="games.message",
            ),
        ),
    ]
