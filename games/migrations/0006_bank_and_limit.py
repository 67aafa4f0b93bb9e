"""Time banks, limits on whole games, and the quiet hours of the running turn."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_reports_outlive_messages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_is_placed_when_out",
        ),
        migrations.AddField(
            model_name="game",
            name="allow_quiet_hours",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="game",
            name="bank_seconds",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="ends_at",
            field=models.DateTimeField(help_text="When time will be called.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="game_seconds",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="turn_quiet_hours",
            field=models.CharField(db_default="", default="", max_length=80),
        ),
        migrations.AddField(
            model_name="seat",
            name="bank_used",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="clock_used",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("dice_count", 0), ("place__gt", 1), ("place__isnull", False)),
                    ("dice_count__gt", 0),
                    _connector="OR",
                ),
                name="seat_is_placed_when_out",
            ),
        ),
    ]
