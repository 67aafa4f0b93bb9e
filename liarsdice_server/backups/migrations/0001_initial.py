from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="DailyBackup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(help_text="Of the latest attempt.", null=True)),
                (
                    "alive_at",
                    models.DateTimeField(help_text="Null once that attempt has ended.", null=True),
                ),
                (
                    "good_at",
                    models.DateTimeField(
                        help_text="When the last good backup was begun.", null=True
                    ),
                ),
                (
                    "fault",
                    models.TextField(blank=True, help_text="Empty again after a good backup."),
                ),
                ("failed_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
