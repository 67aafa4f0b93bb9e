from typing import Any

from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery


def tie_waiting_tickets(apps: Any, schema_editor: Any) -> None:
    """Which token made each is not known, so it is given its player's most recently used one."""
    tokens = apps.get_model("players", "Token").objects.filter(player=OuterRef("player"))
    latest = tokens.order_by(F("last_used_at").desc(nulls_last=True)).values("id")[:1]
    tickets = apps.get_model("games", "Ticket").objects.using(schema_editor.connection.alias)
    tickets.filter(status="waiting").update(sign_in=Subquery(latest))


class Migration(migrations.Migration):
    dependencies = [("games", "0011_programs_and_history"), ("players", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="ticket",
            name="sign_in",
            field=models.UUIDField(
                help_text="A personal token's id, or an app's token family.", null=True
            ),
        ),
        migrations.RunPython(tie_waiting_tickets, migrations.RunPython.noop),
    ]
