"""A game that began before a backup, or a move to Postgres, is finished after it."""

import stat
import subprocess

import psycopg
import pytest

from tests.support.clients import Game, Player, ok
from tests.support.services import Postgres
from tests.support.streams import listening

# Rows of awkward kinds. Permissions get ids that a fresh `migrate` would not give them.
FILL = """
from django.contrib.auth.models import Group, Permission
from oauth2_provider.models import Application
from players.models import AuditEntry, Player
ann = Player.objects.named("ann")
right = Permission.objects.get(codename="view_session")
Permission.objects.filter(pk=right.pk).delete()
right.pk = 9000
right.save()
ann.user_permissions.add(right)
ann.groups.add(Group.objects.create(name="Night shift"))
Application.objects.create(user=ann, name="Has auto_now fields")
AuditEntry.objects.create(actor=ann, action="pause", reason="tab\\t, line\\n, \\\\N and 🎲")
"""
DUMP = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = (json.dumps(row, sort_keys=True, default=str) for row in model._base_manager.values())
    print(model._meta.label, *sorted(rows), sep="\\n")
"""


class Evening:
    """One game finished and rematched, and one in mid-round."""

    def __init__(self, url):
        self.ann, self.bo = Player.registered("ann", url), Player.registered("bo", url)
        self.old = Game(self.ann, self.bo)
        ok(self.old.resign(self.bo))
        ok(self.ann.post(f"{self.old.path}/rematch"))
        self.game = Game(self.ann, self.bo)
        self.opener = self.game.mover
        ok(self.game.bid(1, 2, key="opening"))
        self.view = self.game.view()
        self.ticket = ok(self.ann.post("/me/stream-tickets"), 201)["ticket"]

    def carry_on(self):
        assert self.game.view() == self.view
        assert (
            ok(self.game.bid(1, 2, self.opener, key="opening"))["version"] == self.view["version"]
        )
        # A ticket is signed with the secret key.
        with listening(Player(self.ann.url), f"{self.old.path}/stream?ticket={self.ticket}") as old:
            assert old.rest()
        assert self.game.finish()["status"] == "finished"


def refusal(deployment, *command):
    done = deployment.run(*command, check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_backup_of_a_running_server_restores_its_games_and_key(deployment, tmp_path):
    server = deployment.serve()
    evening, archive, restored = Evening(server.url), tmp_path / "backup.tar", tmp_path / "restored"
    deployment.run("backup", archive)
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600
    assert "exists already" in refusal(deployment, "backup", archive)
    ok(evening.game.resign(evening.bo))
    server.stop()

    restored.mkdir()
    subprocess.run(["tar", "-xf", archive, "-C", restored], check=True)
    deployment.env["LIARSDICE_DATA_DIR"] = str(restored)
    if deployment.database_url:
        url = deployment.env["DATABASE_URL"] = deployment.postgres.create_database()
        options = ["--no-owner", "--single-transaction", "--dbname", url]
        program = Postgres.binaries() / "pg_restore"
        subprocess.run([program, *options, restored / "postgres.dump"], check=True)
    deployment.serve(port=server.port)
    evening.carry_on()


@pytest.mark.postgres
def test_the_move_carries_every_row_and_play_goes_on(embedded, postgres_server):
    url = postgres_server.start().create_database()
    server = embedded.serve()
    evening = Evening(server.url)
    assert "Stop the server" in refusal(embedded, "move_to_postgres", url)
    server.kill()
    before = embedded.run("shell", "-v0", "-c", FILL + DUMP).stdout
    assert "100%" in embedded.run("move_to_postgres", url).stderr
    assert "not empty" in refusal(embedded, "move_to_postgres", url)

    embedded.env["DATABASE_URL"] = url
    assert embedded.run("shell", "-v0", "-c", DUMP).stdout == before
    embedded.serve(port=server.port)
    # New bids take their ids from a sequence.
    evening.carry_on()
    with psycopg.connect(url) as link, pytest.raises(psycopg.IntegrityError, match="audit log"):
        link.execute("DELETE FROM players_auditentry")


@pytest.mark.postgres
def test_a_move_that_cannot_be_made_says_why_and_leaves_no_rows(embedded, postgres_server):
    url = postgres_server.start().create_database()
    assert "must look like" in refusal(embedded, "move_to_postgres", "dice.db")
    assert "LIARSDICE_DATA_DIR" in refusal(embedded, "move_to_postgres", url)
    too_long = """
from django.core.management import call_command
from games.models import Heartbeat
from players.models import Player
call_command("migrate")
Heartbeat.objects.create(name="x" * 17, at=Player.objects.create_user("ann").created_at)
"""
    embedded.run("shell", "-c", too_long)
    with psycopg.connect(url, autocommit=True) as link:
        link.execute("CREATE TABLE invoices ()")
        assert "invoices" in refusal(embedded, "move_to_postgres", url)
        link.execute("DROP TABLE invoices")
        assert "too long" in refusal(embedded, "move_to_postgres", url)
        assert link.execute("SELECT count(*) FROM players_player").fetchone() == (0,)
