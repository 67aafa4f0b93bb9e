"""What a change of name or address must remember."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_established_ratings"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="email_resets_from",
            field=models.DateTimeField(
                editable=False,
                help_text="Until then, the address can reset no password.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="renamed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="reset_name_key",
            field=models.CharField(
                blank=True, editable=False, max_length=64, null=True, unique=True
            ),
        ),
    ]
