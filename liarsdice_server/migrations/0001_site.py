"""The site's identity, and readings of the database's size."""

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("name", models.CharField(blank=True, max_length=40)),
                ("contact", models.CharField(blank=True, max_length=200)),
                ("notice", models.CharField(blank=True, max_length=300)),
                ("notice_ends_at", models.DateTimeField(null=True)),
                ("privacy", models.TextField(blank=True)),
                (
                    "shipped_privacy",
                    models.BooleanField(default=True, help_text="Whether that text follows."),
                ),
                ("terms", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="SizeReading",
            fields=[
                ("at", models.DateTimeField(primary_key=True, serialize=False)),
                (
                    "vendor",
                    models.CharField(
                        help_text="Sizes on different ones do not compare.", max_length=16
                    ),
                ),
                ("size", models.PositiveBigIntegerField(help_text="In bytes.")),
            ],
        ),
    ]
