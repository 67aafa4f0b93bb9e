"""A courier's lease becomes a column of its own, where it was the text of `result`."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def carry_leases_over(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    deliveries = apps.get_model("players", "Delivery").objects.using(editor.connection.alias)
    for result, lease in (("Under way", "claimed"), ("Sending", "sending")):
        deliveries.filter(status="pending", result=result).update(lease=lease, result="")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_audit_guards"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="lease",
            field=models.CharField(
                choices=[("none", "None"), ("claimed", "Claimed"), ("sending", "Sending")],
                default="none",
                max_length=16,
            ),
        ),
        migrations.RunPython(carry_leases_over, migrations.RunPython.noop),
    ]
