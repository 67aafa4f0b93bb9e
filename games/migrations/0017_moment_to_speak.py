from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0016_extra_engine_fields")]

    operations = [
        migrations.AddField(
            model_name="game", name="bots_wait_until", field=models.DateTimeField(null=True)
        ),
    ]
