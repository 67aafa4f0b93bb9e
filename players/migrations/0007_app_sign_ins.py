"""Keeps the code and the whole grant behind each app sign-in."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_claim_looks"),
    ]

    operations = [
        migrations.CreateModel(
            name="AppSignIn",
            fields=[
                ("token_family", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "code_digest",
                    models.CharField(db_index=True, help_text="Blank if not known.", max_length=64),
                ),
                (
                    "scopes",
                    models.CharField(help_text="All that the player granted.", max_length=100),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="app_sign_ins",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
