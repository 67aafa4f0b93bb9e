"""Moves the fourteen notification switches into one list of those that are off."""

from typing import Any

from django.db import migrations, models

SWITCHES = ("turns", "reminders", "starts", "results", "invitations", "rematches", "matches")
# Each column, and its entry in the list.
ENTRIES = {
    f"{prefix}_{switch}": f"{channel}:{switch}"
    for prefix, channel in (("mail", "email"), ("push", "push"))
    for switch in SWITCHES
}


def gather(apps: Any, editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    for values in list(players.order_by().values_list(*ENTRIES).distinct()):
        columns = dict(zip(ENTRIES, values, strict=True))
        if off := sorted(ENTRIES[column] for column, on in columns.items() if not on):
            players.filter(**columns).update(switched_off=off)
    if editor.connection.vendor == "postgresql":
        # Postgres alters no table that still has deferred checks to make.
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def scatter(apps: Any, editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.using(editor.connection.alias)
    for off in list(
        players.exclude(switched_off=[]).values_list("switched_off", flat=True).distinct()
    ):
        columns = {column: entry not in off for column, entry in ENTRIES.items()}
        players.filter(switched_off=off).update(**columns)
    if editor.connection.vendor == "postgresql":
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("players", "0016_plain_names")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="switched_off",
            field=models.JSONField(
                default=list,
                editable=False,
                help_text="The notices that the player has turned off, such as `push:turns`.",
            ),
        ),
        migrations.RunPython(gather, scatter),
        *(migrations.RemoveField(model_name="player", name=column) for column in ENTRIES),
    ]
