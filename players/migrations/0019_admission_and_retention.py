"""Invitation links, and the audit log's cutoff."""

import uuid

from django.db import migrations, models

import liarsdice_server.timekeeping


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0018_languages"),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditCutoff",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SignUpLink",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("label", models.CharField(max_length=100)),
                ("uses", models.PositiveIntegerField(default=0)),
                ("max_uses", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=liarsdice_server.timekeeping.now)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "invitation link",
                "default_permissions": ("view",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("uses__lte", models.F("max_uses"))),
                        name="link_not_overused",
                    )
                ],
            },
        ),
    ]
