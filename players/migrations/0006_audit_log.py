import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REFUSAL = "The audit log cannot be changed."
GUARDS = {
    "postgresql": [
        "CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$",
        "CREATE TRIGGER audit_is_final BEFORE UPDATE OR DELETE ON players_auditentry"
        " FOR EACH ROW EXECUTE FUNCTION refuse_audit_change()",
    ],
    # SQLite drops these whenever a migration rebuilds the table; such a one must add them again.
    "sqlite": [
        f"CREATE TRIGGER audit_refuses_{change} BEFORE {change} ON players_auditentry"
        f" BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for change in ("update", "delete")
    ],
}


def add_guards(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in GUARDS[editor.connection.vendor]:
        editor.execute(statement)


def drop_guards(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION refuse_audit_change CASCADE")


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_ratings_and_blocks"),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=32)),
                ("game_id", models.UUIDField(db_index=True, null=True)),
                ("player_id", models.UUIDField(db_index=True, null=True)),
                ("detail", models.CharField(blank=True, max_length=200)),
                ("reason", models.TextField()),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit log",
                "permissions": [
                    ("moderate", "Can suspend players, revoke tokens and handle reports"),
                    (
                        "referee",
                        "Can extend, resolve and cancel games, and remove players from them",
                    ),
                    ("operate", "Can pause all clocks, retry deliveries and assign roles"),
                ],
                "default_permissions": ("view",),
            },
        ),
        migrations.RunPython(add_guards, drop_guards),
    ]
