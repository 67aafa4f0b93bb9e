"""The audit log's triggers let entries from before the cutoff be deleted."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REFUSAL = "The audit log cannot be changed."
EXPIRED = "EXISTS (SELECT 1 FROM players_auditcutoff c WHERE OLD.at < c.at)"


def guard(editor: BaseDatabaseSchemaEditor, may_go: str) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(
            "CREATE OR REPLACE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql"
            f" AS $$ BEGIN IF TG_OP = 'DELETE' AND {may_go} THEN RETURN OLD; END IF;"
            f" RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$"
        )
        return
    editor.execute("DROP TRIGGER audit_refuses_delete")
    editor.execute(
        "CREATE TRIGGER audit_refuses_delete BEFORE delete ON players_auditentry"
        f" WHEN NOT {may_go} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    )


def allow_pruning(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    guard(editor, EXPIRED)


def refuse_all(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    guard(editor, "FALSE")


class Migration(migrations.Migration):
    dependencies = [("players", "0019_admission_and_retention")]

    operations = [migrations.RunPython(allow_pruning, refuse_all)]
