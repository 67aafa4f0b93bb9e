"""An erased name becomes blank, and an invitation that was taken up is marked as used."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def blank_erased_names(apps: Any, schema_editor: Any) -> None:
    erased = apps.get_model("tournaments", "Tournament").objects.filter(name="Unnamed tournament")
    games = apps.get_model("games", "Game").objects
    for id, label in games.filter(pairing__tournament__in=erased).values_list("id", "tournament"):
        games.filter(id=id).update(tournament={**label, "name": ""})
    erased.update(name="")


def mark_used_invitations(apps: Any, schema_editor: Any) -> None:
    entry = apps.get_model("tournaments", "Entrant").objects.filter(
        tournament=OuterRef("tournament"), player=OuterRef("player"), withdrawn_because=""
    )
    apps.get_model("tournaments", "Invitation").objects.filter(Exists(entry)).update(closed="used")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_edits_and_reports"), ("games", "0017_moment_to_speak")]

    operations = [
        migrations.RunPython(blank_erased_names, migrations.RunPython.noop),
        migrations.RunPython(mark_used_invitations, migrations.RunPython.noop),
    ]
