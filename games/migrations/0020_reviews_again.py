"""Forgets the stored reviews, whose figures were wrong. Each is worked out again when asked for."""

from typing import Any

from django.db import migrations


def forget_reviews(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("games", "Review").objects.using(schema_editor.connection.alias)
    # Their parts go with them. Without `defer`, every answer would be loaded first.
    reviews.defer("answer").delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0019_club_tables")]

    operations = [migrations.RunPython(forget_reviews, migrations.RunPython.noop)]
