"""Fixes the standings of tournaments that are over, and prepares running ones for the new order."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Q

HALF_A_POINT = 2520


def keep_finished_results(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects.using(
        schema_editor.connection.alias
    )
    entrants.exclude(final_rank=None).update(final_position=F("final_rank"))
    entrants.filter(final_rank__lte=3).update(on_podium=True)


def keep_cancelled_standings(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    cancelled = tournaments.using(schema_editor.connection.alias).filter(status="cancelled")
    for tournament in cancelled.filter(round__gt=0):
        entrants = list(tournament.entrants.filter(Q(withdrawn_because="") | Q(last_round__gt=0)))
        for position, entrant in enumerate(in_earlier_order(tournament, entrants), 1):
            entrant.final_position = position
        tournament.entrants.bulk_update(entrants, ["final_position"], batch_size=200)


def in_earlier_order(tournament: Any, entrants: list[Any]) -> list[Any]:
    score = {entrant.number: entrant.score for entrant in entrants}

    def key(entrant: Any) -> tuple[float, ...]:
        strength = sum(score[other] for other in entrant.opponents) / max(len(entrant.opponents), 1)
        ties = (-entrant.score, -strength, -entrant.wins, entrant.lot, entrant.number)
        if tournament.format != "knockout":
            return ties
        last = HALF_A_POINT if entrant.last_score is None else entrant.last_score
        out = bool(entrant.withdrawn_because or entrant.eliminated)
        return (-entrant.last_round, out, -last, *ties)

    return sorted(entrants, key=key)


def read_tables_so_far(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for tournament in tournaments.using(schema_editor.connection.alias).exclude(phase="over"):
        entrants = {entrant.number: entrant for entrant in tournament.entrants.all()}
        scored = tournament.pairings.filter(scores__isnull=False)
        for numbers, scores, status in scored.values_list("entrants", "scores", "game__status"):
            table = dict(zip(numbers, scores, strict=True))
            for number, own in table.items():
                entrants[number].finished_ahead_of += [n for n in table if table[n] < own]
                entrants[number].played |= status == "finished"
        fields = ["finished_ahead_of", "played"]
        tournament.entrants.bulk_update(entrants.values(), fields, batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_programs_and_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="final_position",
            field=models.PositiveSmallIntegerField(help_text="In the standings.", null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="finished_ahead_of",
            field=models.JSONField(default=list, help_text="Numbers, once for each time."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="on_podium",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="played",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="pairing",
            name="absences",
            field=models.JSONField(help_text="For each entrant, any `Withdrawal` here.", null=True),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="final_rank",
            field=models.PositiveSmallIntegerField(help_text="Null if nobody won.", null=True),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="withdrawn_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrew", "Withdrew"),
                    ("removed", "Removed"),
                    ("no_show", "No Show"),
                    ("suspended", "Suspended"),
                    ("closed", "Closed"),
                    ("operator", "Operator"),
                    ("app_withdrawn", "App Withdrawn"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(keep_finished_results, migrations.RunPython.noop),
        migrations.RunPython(keep_cancelled_standings, migrations.RunPython.noop),
        migrations.RunPython(read_tables_so_far, migrations.RunPython.noop),
    ]
