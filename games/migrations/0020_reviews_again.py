"""Has the stored reviews, whose figures were wrong, worked out again."""

from typing import Any

from django.db import migrations
from django.db.models import F


def start_reviews_again(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    apps.get_model("games", "ReviewPart").objects.using(alias).all().delete()
    apps.get_model("games", "Review").objects.using(alias).update(
        answer=None, due_at=F("asked_at"), rounds_done=0, moves_done=0, attempts=0
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0019_club_tables")]

    operations = [migrations.RunPython(start_reviews_again, migrations.RunPython.noop)]
