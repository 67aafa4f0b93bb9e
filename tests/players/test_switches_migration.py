"""The switches that were columns keep their positions through the migrations."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.support.clients import ok

# SQLite alters no table inside a test's transaction. tests/released migrates it instead.
pytestmark = pytest.mark.postgres


def switched_off(player):
    account = ok(player.get("/me"))
    return {by: {name for name, on in account[by].items() if not on} for by in ("mail", "push")}


def test_the_upgrade_sends_nothing_to_whoever_had_refused_it(ann, bo, cy):
    loader = MigrationLoader(connection)
    migration = loader.get_migration("players", "0017_switches")
    before = loader.project_state(("players", "0016_plain_names"))
    connection.check_constraints()
    with connection.schema_editor() as editor:
        migration.unapply(before, editor)
        players = before.apps.get_model("players", "Player").objects
        players.filter(id=ann.id).update(
            mail_turns=False, mail_reminders=False, mail_invitations=False
        )
        players.filter(id=bo.id).update(mail_invitations=False, push_results=False)
        # This one turned off the newer kinds of mail for those who had refused the older.
        import_module("players.migrations.0009_push").keep_refusals(before.apps, editor)
        migration.apply(before, editor)
    assert switched_off(ann) == {"mail": set(ok(ann.get("/me"))["mail"]), "push": set()}
    assert switched_off(bo) == {"mail": {"invitations", "rematches"}, "push": {"results"}}
    assert switched_off(cy) == {"mail": set(), "push": set()}
