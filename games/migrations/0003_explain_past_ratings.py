"""Fills in each seat's rating change, and why quick matches that still have a ticket are unrated."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery


def explain(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games, seats, changes = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("games.Game", "games.Seat", "players.RatingChange")
    )
    own = changes.filter(player=OuterRef("player"), game_id=OuterRef("game"))
    change = Subquery(own.values(change=F("after") - F("before")))
    seats.filter(game__rated=True, game__status="finished").update(rating_change=change)

    unrated = games.filter(rated=False, tickets__isnull=False)
    unrated.update(unrated_because="guest")
    ended_badly = unrated.exclude(seats__player__kind="guest")
    ended_badly.filter(status="cancelled").update(unrated_because="cancelled")
    ended_badly.filter(status="finished", seats__moved=False).update(unrated_because="sat_out")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_play_among_strangers")]

    operations = [migrations.RunPython(explain, migrations.RunPython.noop)]
