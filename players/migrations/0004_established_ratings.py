"""Ratings gain `established`: ten rated games, against five or more opponents."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def establish(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    ratings = apps.get_model("players", "Rating").objects.using(editor.connection.alias)
    changes = apps.get_model("players", "RatingChange").objects.using(editor.connection.alias)
    for player in list(ratings.filter(games__gte=10).values_list("player", flat=True)):
        games = changes.filter(player=player).values("game_id")
        met = changes.filter(game_id__in=games).exclude(player=player).values("player").distinct()
        if met.count() >= 5:
            ratings.filter(player=player).update(established=True)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_delivery_lease"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="rating",
            name="rating_ranking",
        ),
        migrations.AddField(
            model_name="rating",
            name="established",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="establishing",
            field=models.BooleanField(
                db_default=False, default=False, help_text="This game made the rating established."
            ),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="game_id",
            field=models.UUIDField(db_index=True),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["-established", "-points", "player"], name="rating_ranking"),
        ),
        migrations.RunPython(establish, migrations.RunPython.noop),
    ]
