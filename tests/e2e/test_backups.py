"""A game that began before a backup, or a move to Postgres, is finished after it."""

import io
import os
import shutil
import stat
import subprocess
import tarfile

import psycopg
import pytest

from tests.support.clients import Game, Player, ok
from tests.support.databases import MIGRATED
from tests.support.pooler import PgBouncer
from tests.support.processes import CHEAP_PASSWORDS, LIARSDICE, migrated_sqlite
from tests.support.programs import need, running
from tests.support.services import Postgres, free_port
from tests.support.streams import listening
from tests.support.tournaments import Event
from tests.support.waiting import wait_until

# Rows of awkward kinds. Permissions get ids that a fresh `migrate` would not give them.
FILL = """
from django.contrib.auth.models import Group, Permission
from oauth2_provider.models import Application
from players.models import AuditEntry, Player
from games.models import Game
from games.services import careers, reviews
from players.services import apps, members, service_apps
ann = Player.objects.named("ann")
reviews.ask(Game.objects.filter(status="finished").earliest("ended_at"), asker=ann.id)
reviews.review_games()
right = Permission.objects.get(codename="view_session")
Permission.objects.filter(pk=right.pk).delete()
right.pk = 9000
right.save()
ann.user_permissions.add(right)
ann.groups.add(Group.objects.create(name="Night shift"))
Application.objects.create(user=ann, name="Has auto_now fields")
room = apps.register(player=ann, name="Dice Room", redirect_uris=[])
service_apps.enrol(room)
service_apps.approve(actor=None, reason="Asked", app_id=room.service.id)
members.ensure(app_id=room.service.id, external_id="irc/Zoë", username="Zoe")
careers.count_ended_seats(seconds=60)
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
    """One game finished and rematched, one in mid-round, and a tournament in its second round."""

    def __init__(self, url):
        self.ann, self.bo = Player.registered("ann", url), Player.registered("bo", url)
        self.old = Game(self.ann, self.bo)
        ok(self.old.resign(self.bo))
        ok(self.ann.post(f"{self.old.path}/rematch"))
        self.game = Game(self.ann, self.bo, metadata={"room": "Zoë\t🎲"})
        self.opener = self.game.mover
        ok(self.game.bid(1, 2, key="opening"))
        self.view = self.game.view()
        self.event = Event(self.ann, [self.ann, self.bo], break_seconds=0).start()
        self.end_round(1)
        self.standings = self.event.standings()
        self.ticket = ok(self.ann.post("/me/stream-tickets"), 201)["ticket"]
        self.push_key = ok(self.ann.get("/push-key"))

    def end_round(self, number):
        self.event.tables()[0].end()
        wait_until(lambda: self.event.view()["round"] == number + 1, timeout=60)

    def carry_on(self):
        assert self.event.standings() == self.standings
        self.end_round(2)
        assert [row["points"] for row in self.event.standings()] == [2, 0]
        assert self.game.view() == self.view
        assert ok(self.ann.get("/push-key")) == self.push_key
        assert (
            ok(self.game.bid(1, 2, self.opener, key="opening"))["version"] == self.view["version"]
        )
        # A ticket is signed with the secret key.
        with listening(Player(self.ann.url), f"{self.old.path}/stream?ticket={self.ticket}") as old:
            assert old.rest()
        assert self.game.finish()["status"] == "finished"


def hurry(deployment):
    """Hash passwords cheaply, and let the API do a worker's sweeps without waiting for one."""
    deployment.prelude = CHEAP_PASSWORDS
    deployment.override("games.services.outages.FIRST_WORKER_SECONDS", 0)


def refusal(deployment, *command):
    done = deployment.run(*command, check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_backup_of_a_running_server_restores_its_games_and_key(deployment, tmp_path):
    need("tar")
    if deployment.database_url:
        # The server's own, since an older pg_dump would refuse it.
        programs = Postgres.binaries()
        need(programs / "pg_dump", programs / "pg_restore")
        deployment.env["PATH"] = f"{programs}{os.pathsep}{deployment.env['PATH']}"
    hurry(deployment)
    daily, archive = tmp_path / "daily", tmp_path / "backup.tar"
    deployment.env["LIARSDICE_BACKUP_DIR"] = str(daily)
    server = deployment.serve()
    evening = Evening(server.url)
    deployment.run("backup", archive)
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600
    ok(evening.game.resign(evening.bo))
    wait_until(lambda: list(daily.glob("liarsdice-*.tar")))
    assert "Stop it first" in refusal(deployment, "restore", archive)
    server.kill()
    listed = subprocess.run(["tar", "-tf", archive], capture_output=True, text=True, check=True)
    assert listed.stdout.endswith("\nsecret_key\n") and not listed.stderr

    del deployment.env["LIARSDICE_BACKUP_DIR"]
    deployment.env["LIARSDICE_DATA_DIR"] = str(tmp_path / "restored")
    if deployment.database_url:
        deployment.env["DATABASE_URL"] = deployment.postgres.create_database()
    deployment.run("restore", archive)
    # With no worker, so the API process has to run the tournament too.
    deployment.serve(port=server.port)
    evening.carry_on()
    assert not (tmp_path / "restored/before-upgrade").exists()
    if deployment.env.pop("DATABASE_URL", None):
        deployment.prelude = ""
        assert "DATABASE_URL is not set" in refusal(deployment, "migrate")


def test_in_a_clone_commands_find_the_data_of_make_run(embedded):
    clone, users = embedded.cwd, embedded.cwd / "share" / "liarsdice"
    (clone / "liarsdice_server").mkdir()
    (clone / ".data").mkdir()
    shutil.copy(migrated_sqlite(), clone / ".data")
    del embedded.env["LIARSDICE_DATA_DIR"]
    embedded.env |= {"XDG_DATA_HOME": str(users.parent), "HOME": str(clone)}
    assert embedded.run("backup", clone / "first.tar").stderr == ""
    assert not users.exists()

    shutil.copytree(clone / ".data", users)
    said = refusal(embedded, "backup", clone / "second.tar")
    assert str(users) in said and str(clone / ".data") in said and "LIARSDICE_DATA_DIR" in said


def test_a_backup_to_a_dash_is_streamed(embedded):
    embedded.data_dir.mkdir()
    shutil.copy(migrated_sqlite(), embedded.data_dir)
    done = subprocess.run(
        [*LIARSDICE, "backup", "-"], env=embedded.env, cwd=embedded.cwd, capture_output=True
    )
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        assert archive.getnames() == ["liarsdice.sqlite3", "secret_key"]
    assert done.stdout.endswith(bytes(1024)) and done.returncode == 0
    assert list(embedded.cwd.iterdir()) == []


@pytest.mark.postgres
def test_a_proxy_that_keeps_each_session_is_no_pooler_to_a_backup(embedded, postgres_server):
    """Like Neon's direct endpoint, this greets clients with a process id that it made up."""
    url = postgres_server.start().create_database()
    embedded.env["PATH"] = f"{Postgres.binaries()}{os.pathsep}{embedded.env['PATH']}"
    with running(PgBouncer(postgres_server, mode="session")) as proxy:
        embedded.env["DATABASE_URL"] = proxy.in_front_of(url)
        assert "Wrote" in embedded.run("backup", embedded.cwd / "dice.tar").stdout


@pytest.mark.postgres
def test_the_move_carries_every_row_and_play_goes_on(embedded, postgres_server):
    # The first host is down.
    url = postgres_server.start().create_database().replace("@", f"@127.0.0.1:{free_port()},")
    embedded.prelude = CHEAP_PASSWORDS
    server = embedded.serve()
    evening = Evening(server.url)
    assert "Stop the server" in refusal(embedded, "move_to_postgres", url)
    server.kill()
    before = embedded.run("shell", "-v0", "-c", FILL + DUMP).stdout
    assert "100%" in embedded.run("move_to_postgres", url).stderr
    embedded.prelude = ""
    said = refusal(embedded, "serve", "--port", server.port)
    assert "DATABASE_URL is not set" in said and "stale SQLite file" in said

    embedded.env["DATABASE_URL"] = url
    assert "in Postgres already" in refusal(embedded, "move_to_postgres", url)
    after = embedded.run("shell", "-v0", "-c", DUMP)
    assert (after.stdout, after.stderr) == (before, "")
    embedded.serve(port=server.port)
    # New bids take their ids from a sequence.
    evening.carry_on()
    with psycopg.connect(url) as link, pytest.raises(psycopg.IntegrityError, match="audit log"):
        link.execute("DELETE FROM players_auditentry")


@pytest.mark.postgres
def test_a_move_that_cannot_be_made_says_why_and_leaves_no_rows(embedded, postgres_server):
    url = postgres_server.start().create_database(like=MIGRATED)
    assert "must look like" in refusal(embedded, "move_to_postgres", "dice.db")
    assert "LIARSDICE_DATA_DIR" in refusal(embedded, "move_to_postgres", url)
    too_long = """
from games.models import Heartbeat
from players.models import Player
Heartbeat.objects.create(name="x" * 17, at=Player.objects.create_user("ann").created_at)
"""
    shutil.copy(migrated_sqlite(), embedded.data_dir)
    embedded.run("shell", "-c", too_long)
    with psycopg.connect(url, autocommit=True) as link:
        link.execute("CREATE TABLE invoices ()")
        assert "invoices" in refusal(embedded, "move_to_postgres", url)
        link.execute("DROP TABLE invoices")
        assert "too long" in refusal(embedded, "move_to_postgres", url)
        assert link.execute("SELECT count(*) FROM players_player").fetchone() == (0,)
