"""Tracks unfinished closings, and erases again each account that was closed before.

Requests that were in flight could put a name, an address and other rows back.
"""

from datetime import UTC, datetime, timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def erase_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias, closing = editor.connection.alias, apps.get_model("games", "Closing")
    closed = apps.get_model("players", "Player").objects.using(alias).filter(kind="deleted")
    for player_id in list(closed.values_list("id", flat=True)):
        closing.objects.using(alias).create(player_id=player_id, begun_at=LONG_AGO)
        closed.filter(id=player_id).update(
            username=f"deleted {player_id.hex}",
            name_key=None,
            password="!",
            email="",
            email_confirmed=False,
            away_since=None,
            away_until=None,
            vacation_spent=timedelta(),
            is_active=False,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_explain_past_ratings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Closing",
            fields=[
                ("player_id", models.UUIDField(primary_key=True, serialize=False)),
                ("begun_at", models.DateTimeField()),
            ],
        ),
        migrations.RunPython(erase_again, migrations.RunPython.noop),
    ]
