"""An export that a release gave a player verifies for ever."""

import json

import pytest

from games.verify.command import main
from tests.released.fixtures import RELEASES, read


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", RELEASES)
def test_an_old_export_verifies_unless_it_was_changed(release, vendor, tmp_path):
    exports, file = read(release, vendor)["exports"], tmp_path / "game.json"
    assert exports
    for export in exports:
        file.write_text(export, encoding="utf-8")
        assert main([str(file)]) == 0
        forged = json.loads(export)
        forged["winner"] = int(not forged["winner"])
        file.write_text(json.dumps(forged), encoding="utf-8")
        assert main([str(file)]) == 1
