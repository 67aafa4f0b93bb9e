"""A release's backup is restored long after it was made, and upgraded."""

from datetime import timedelta

import pytest

from games.models import Event, Game
from games.services import deadlines, outages
from liarsdice_server.backups import archive, upgrades
from tests.released.fixtures import HERE
from tests.support.processes import SQLITE_FILE


@pytest.mark.sqlite
def test_nobody_misses_a_turn_for_the_time_since_the_backup(old, then):
    in_time = Game.objects.filter(status="active", deadline__gt=then.moment + timedelta(seconds=10))
    games = list(in_time.values_list("id", flat=True))
    missed = Event.objects.filter(game__in=games, type="turn_missed")
    missed_before = missed.count()
    then.moment += timedelta(days=40)
    # A worker may well be up before the API.
    for step in (deadlines.sweep, outages.api_beat, deadlines.sweep) * 2:
        step()
        then.moment += timedelta(seconds=0.5)
    going_on = Game.objects.filter(id__in=games, status="active", deadline__gt=then.moment)
    assert games and going_on.count() == len(games)
    assert missed.count() == missed_before


def test_sqlite_is_not_migrated_until_it_has_been_backed_up(embedded, tmp_path):
    embedded.run("restore", HERE / "v2/sqlite.tar.xz")
    copies = embedded.data_dir / upgrades.FOLDER
    released = archive.sqlite.check(embedded.data_dir / SQLITE_FILE)
    copies.touch()
    refused = embedded.run("serve", "--port", "0", check=False)
    assert refused.returncode == 1 and "Traceback" not in refused.stderr
    assert "Nothing was migrated" in refused.stderr and str(copies) in refused.stderr

    copies.unlink()
    assert "Backed up" in embedded.run("migrate", "backups").stdout
    [copy] = copies.iterdir()
    assert archive.unpack(copy, tmp_path).migrations == released
