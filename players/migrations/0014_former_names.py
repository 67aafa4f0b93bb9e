"""Names that moderators have reset are the only former names that were kept before."""

from typing import Any

from django.db import migrations


def keep_reset_names(apps: Any, editor: Any) -> None:
    database, former_name = editor.connection.alias, apps.get_model("players", "FormerName")
    reset = apps.get_model("players", "Player").objects.using(database).exclude(reset_name_key=None)
    former_name.objects.using(database).bulk_create(
        [
            former_name(key=key, player_id=id)
            for id, key in reset.values_list("id", "reset_name_key")
        ],
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0013_recovery")]

    operations = [migrations.RunPython(keep_reset_names, migrations.RunPython.noop)]
