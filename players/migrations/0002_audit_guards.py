"""Triggers that refuse any change to the audit log."""

from django.apps.registry import Apps
from django.db import migrations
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
    dependencies = [("players", "0001_initial")]

    operations = [migrations.RunPython(add_guards, drop_guards)]
