"""A release's SQLite database is backed up before it is upgraded."""

from liarsdice_server.backups import archive, upgrades
from tests.released.fixtures import HERE
from tests.support.processes import SQLITE_FILE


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
