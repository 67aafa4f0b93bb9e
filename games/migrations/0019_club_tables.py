"""Lets a table be for the members of a club."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_talk_by_age"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="club_id",
            field=models.UUIDField(help_text="Only its members may sit or watch.", null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("club_id__isnull", False)),
                fields=["club_id", "status", "-created_at"],
                name="game_of_club",
            ),
        ),
    ]
