"""The daily backup: when it is made, what is kept, and how a failure shows."""

import errno
import shutil
import stat
from datetime import timedelta
from html import unescape
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from liarsdice_server import timekeeping
from liarsdice_server.backups import archive, daily, postgres, upgrades
from liarsdice_server.backups.models import DailyBackup
from tests.support.operators import operator

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, monkeypatch):
    settings.BACKUP_DIR, settings.METRICS_TOKEN = tmp_path / "backups", "sesame"
    monkeypatch.setattr(daily, "_resting_until", 0)
    return settings.BACKUP_DIR


@pytest.fixture
def wait(monkeypatch):
    """Moves the product's clock on, past any rest after a failure too."""

    def move(**span):
        later = timekeeping.now() + timedelta(**span)
        monkeypatch.setattr(timekeeping, "now", lambda: later)
        monkeypatch.setattr(daily, "_resting_until", 0)

    return move


@pytest.fixture
def small(monkeypatch):
    """Each backup is an empty file, where only names and moments matter."""
    monkeypatch.setattr(archive, "save", lambda file, drafts: file.touch(exist_ok=False))


def metric(name):
    text = Client().get("/metrics", HTTP_AUTHORIZATION="Bearer sesame").text
    found = dict(line.rsplit(" ", 1) for line in text.splitlines())
    return float(found[f"liarsdice_backup_{name}"])


def overview():
    return unescape(operator("superuser").get("/admin/").text)


@pytest.mark.sqlite
def test_one_setting_gives_a_private_backup_whose_age_is_shown(folder, wait):
    assert metric("age_seconds") == float("inf")
    daily.back_up_if_due()
    [file] = folder.iterdir()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, file)] == [0o700, 0o600]
    wait(hours=27)
    assert round(metric("age_seconds") / 3600) == 27 and not metric("failing")
    assert "The last good backup is 1 d 3 h old" in overview()


def test_one_is_made_each_day_and_only_this_servers_oldest_go(folder, settings, wait, small):
    settings.BACKUP_KEEP = 2
    folder.mkdir()
    ours = daily.series().name
    others = {
        folder / name
        for name in (
            *("dice.tar", "liarsdice-00000000-2001-01-01T000000Z.tar"),
            *(f"{ours}-2001-01-01T000000Z.tar.gz", f"{ours}-2001-01-01T000000Z-keep.tar"),
        )
    }
    for file in others:
        file.touch()
    made = []
    for _ in range(8):
        daily.back_up_if_due()
        made += set(folder.iterdir()) - others - set(made)
        wait(hours=12, seconds=1)
    assert len(made) == 4
    assert set(folder.iterdir()) == others | set(made[2:])


def test_the_new_one_is_kept_though_a_wrong_clock_named_a_later(folder, settings, wait, small):
    settings.BACKUP_KEEP = 1
    wait(days=400)
    daily.back_up_if_due()
    wait(days=-400)
    daily.back_up_if_due()
    assert list(daily.series().files().values()) == [timekeeping.now().replace(microsecond=0)]


def test_of_two_processes_that_find_it_due_only_one_begins():
    first = DailyBackup.objects.create(pk=DailyBackup.ONLY)
    second = DailyBackup.read()
    assert daily._claim(first) and not daily._claim(second)


def test_an_attempt_that_falls_silent_is_shown_and_then_taken_over(folder, wait, small):
    began = daily._claim(DailyBackup.objects.create(pk=DailyBackup.ONLY))
    draft = folder / f".unfinished-{daily.series().name}-x"
    draft.mkdir(parents=True)
    daily.back_up_if_due()
    assert list(folder.iterdir()) == [draft] and not metric("failing")
    wait(seconds=31)
    assert metric("failing") and "stopped or froze half-way" in overview()
    daily.back_up_if_due()
    assert list(folder.iterdir()) == list(daily.series().files()) != []
    assert (metric("failing"), metric("failures_total")) == (0, 1)
    assert DailyBackup.read().good_at > began


def fill_the_disk(monkeypatch, tmp_path):
    def write(stream, scratch):
        stream.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(archive, "write", write)


def write_rubbish(monkeypatch, tmp_path):
    monkeypatch.setattr(archive, "write", lambda stream, scratch: stream.write(b"\x1f\x8b"))


def leave_little_room(monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))


def lose_pg_dump(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def freeze_pg_dump(monkeypatch, tmp_path):
    (tmp_path / "pg_dump").write_text(f"#!/bin/sh\nexec {shutil.which('sleep')} 60\n")
    (tmp_path / "pg_dump").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(postgres, "STALL_SECONDS", 0.05)


FAULTS = {fill_the_disk: "No space left", write_rubbish: "cut short or damaged"} | (
    {leave_little_room: "is too full"}
    if connection.vendor == "sqlite"
    else {lose_pg_dump: "needs pg_dump", freeze_pg_dump: "wrote nothing"}
)


@pytest.mark.sqlite
@pytest.mark.parametrize("fault", FAULTS)
def test_a_failure_is_shown_and_leaves_only_the_last_good_one(
    fault, folder, settings, monkeypatch, tmp_path
):
    settings.BACKUP_KEEP = 1
    folder.mkdir()
    good = folder / f"{daily.series().name}-2001-01-01T000000Z.tar"
    good.touch()
    DailyBackup.objects.create(pk=DailyBackup.ONLY, good_at=timezone.now() - timedelta(days=1))
    fault(monkeypatch, tmp_path)
    daily.back_up_if_due()
    daily.back_up_if_due()
    assert list(folder.iterdir()) == [good]
    assert (metric("failing"), metric("failures_total")) == (1, 1)
    assert FAULTS[fault] in DailyBackup.read().trouble


def test_a_folder_that_cannot_be_written_is_named_and_tried_again(folder, wait, small):
    folder.touch()
    daily.back_up_if_due()
    assert f"{folder} cannot be written" in overview()
    folder.unlink()
    wait(minutes=1)
    daily.back_up_if_due()
    assert len(daily.series().files()) == 1 and "The daily backup failed" not in overview()


def test_an_upgrade_that_keeps_failing_keeps_the_copy_from_before_it(
    settings, tmp_path, wait, small
):
    settings.DATA_DIR = tmp_path
    made = []
    for applied in (8, 9, 10, 11, 11, 11, 11):
        made.append(upgrades.back_up(applied))
        wait(seconds=5)
    assert set((tmp_path / upgrades.FOLDER).iterdir()) == {made[1], made[2], made[-1]}
