"""Claims how each existing name looks. Names that already look alike are both kept."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from players import names

BATCH = 2000


def claim_looks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    using = schema_editor.connection.alias
    claim = apps.get_model("players", "NameClaim")
    players = apps.get_model("players", "Player").objects.using(using).exclude(name_key=None)
    looks = {
        key
        for username in players.values_list("username", flat=True).iterator(BATCH)
        for key in names.keys_of(username) - {names.key_of(username)}
    }
    claim.objects.using(using).bulk_create(
        (claim(key=key) for key in looks), batch_size=BATCH, ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0005_renames_and_reset_wait")]

    operations = [migrations.RunPython(claim_looks, migrations.RunPython.noop)]
