from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0017_switches")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="language",
            field=models.CharField(
                editable=False,
                help_text="Null until the player chooses one.",
                max_length=35,
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="browser_language",
            field=models.CharField(
                db_default="",
                default="",
                editable=False,
                help_text="What they read when they registered or last signed in.",
                max_length=35,
            ),
        ),
    ]
