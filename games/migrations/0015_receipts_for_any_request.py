"""Lets the stored receipts answer a retry, although requests are now hashed in another way.

A hash cannot be converted, so each of these receipts is matched by its key alone until it expires.
"""

from typing import Any
from uuid import UUID

from django.db import migrations


def forget_fingerprints(apps: Any, schema_editor: Any) -> None:
    receipts = apps.get_model("games", "Receipt").objects.using(schema_editor.connection.alias)
    receipts.update(fingerprint=UUID(int=0))


class Migration(migrations.Migration):
    dependencies = [("games", "0014_plain_names")]

    operations = [migrations.RunPython(forget_fingerprints, migrations.RunPython.noop)]
