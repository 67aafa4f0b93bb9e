"""What `liarsdice restore` refuses. tests/released restores each release's backups with it."""

import gzip
import io
import lzma
import sqlite3
import tarfile
from contextlib import closing

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from liarsdice_server.backups import archive
from liarsdice_server.backups.faults import Damaged
from liarsdice_server.config import data_folder
from tests.released.conftest import connected_to, new_postgres_database, url_of
from tests.released.fixtures import HERE

pytestmark = pytest.mark.sqlite

ON_POSTGRES = connection.vendor == "postgresql"
WHOLE = {
    vendor: lzma.decompress((HERE / "v1" / f"{vendor}.tar.xz").read_bytes())
    for vendor in ("sqlite", "postgresql")
}
OURS = WHOLE[connection.vendor]


def parts_of(backup):
    with tarfile.open(fileobj=io.BytesIO(backup)) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar}


def packed(parts):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as tar:
        for name, content in parts.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def sqlite_backup_after(statement, tmp_path):
    parts, path = parts_of(WHOLE["sqlite"]), tmp_path / "changed"
    path.write_bytes(parts[data_folder.SQLITE_FILE])
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)
    return packed(parts | {data_folder.SQLITE_FILE: path.read_bytes()})


@pytest.fixture
def home(settings, tmp_path, django_db_blocker):
    """A new data folder and database."""
    folder = settings.DATA_DIR = data_folder.make(tmp_path / "data")
    settings.SQLITE_PATH = folder / data_folder.SQLITE_FILE
    settings.LANGUAGES_DIR = folder / "languages"
    data_folder.secret_key(folder)
    name = new_postgres_database() if ON_POSTGRES else settings.SQLITE_PATH
    with connected_to(name, django_db_blocker):
        yield folder


def restore(home, backup):
    (home.parent / "dice.tar").write_bytes(backup)
    call_command("restore", home.parent / "dice.tar", stdout=io.StringIO())


def refusal(home, backup):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = files()
    with pytest.raises(CommandError, match="Nothing was restored") as refused:
        restore(home, backup)
    assert files() == before
    return str(refused.value)


def test_a_bad_file_is_named_for_what_it_is_and_a_good_one_then_restores_once(home, tmp_path):
    parts = parts_of(OURS)
    later = "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '2100-01-01')"
    other = WHOLE["sqlite" if ON_POSTGRES else "postgresql"]
    for backup, cause in (
        (b"", "it is empty"),
        (b"Dear diary" * 100, "no tar archive"),
        (OURS[:400], "cut short"),
        (OURS[: len(OURS) // 2], "cut short"),
        (OURS[: len(OURS.rstrip(b"\0")) + 448], "its end is missing"),
        (gzip.compress(OURS, 1)[:-4], "cut short"),
        (packed(parts | {"../secret_key": b"x"}), "'../secret_key'"),
        (packed({"secret_key": b"x"}), "one database and a secret key"),
        (packed({"secret_key": b"x", data_folder.SQLITE_FILE: b"x" * 5000}), "not a database"),
        (sqlite_backup_after("DROP TABLE django_migrations", tmp_path), "none of this server's"),
        (sqlite_backup_after(later, tmp_path), "later version"),
        (other, "move_to_postgres" if ON_POSTGRES else "Set DATABASE_URL"),
    ):
        assert cause in refusal(home, backup)
    with data_folder.locked(home, alone=False):
        assert "Stop it first" in refusal(home, OURS)

    restore(home, gzip.compress(packed(parts | {"./languages/eo.po": b"# Saluton"}), 1))
    assert (home / "secret_key").read_bytes() == parts["secret_key"]
    assert (home / "languages/eo.po").read_bytes() == b"# Saluton"
    assert ("not empty" if ON_POSTGRES else "holds data already") in refusal(home, OURS)


@pytest.mark.postgres
def test_on_postgres_a_session_or_a_failed_load_leaves_nothing(home):
    with psycopg.connect(url_of(connection.settings_dict["NAME"]), autocommit=True) as link:
        assert "Something else is connected" in refusal(home, OURS)
        link.execute("CREATE TYPE players_player AS ()")
    with_language = packed(parts_of(OURS) | {"languages/eo.po": b""})
    assert "already exists" in refusal(home, with_language)
    assert connection.introspection.table_names() == []


def test_a_backup_never_replaces_a_file(tmp_path):
    (tmp_path / "dice.tar").touch()
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", tmp_path / "dice.tar")


def test_a_changed_byte_is_noticed(tmp_path, monkeypatch):
    for module in (archive.sqlite, archive.postgres):
        monkeypatch.setattr(module, "dump", lambda path: path.write_bytes(b"two fives"))
    stream, file = io.BytesIO(), tmp_path / "dice.tar"
    archive.write(stream, scratch=tmp_path)
    file.write_bytes(stream.getvalue().replace(b"two fives", b"two sixes"))
    with pytest.raises(Damaged, match="checksum"):
        archive.unpack(file, tmp_path)
