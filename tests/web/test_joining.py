"""The app reaches a browser as a few files, and the joiner refuses what it would break."""

import gzip
import re

import pytest
from django.test import Client

from web import assets, joining

# With a catalogue and the styles, this is half a second of slow 4G.
FIRST_SCRIPT_BYTES = 64_000
NOT_IMPORTED = {"installed/loader.js", "installed/offline.js", "installed/service-worker.js"}


def test_every_module_of_the_app_is_joined():
    joined = {each.path for modules in joining.scripts(assets.APP).values() for each in modules}
    written = {file.relative_to(assets.APP).as_posix() for file in assets.APP.rglob("*.js")}
    assert written - joined == NOT_IMPORTED


def test_a_table_needs_one_script_after_the_first():
    scripts = joining.scripts(assets.APP)
    modules = [*scripts[joining.ENTRY], *scripts["game.js"]]
    at_table = [each for each in modules if each.path.startswith(("game/", "review/", "practice/"))]
    assert {path for each in at_table for path in each.later} == {"game/table.js"}


@pytest.mark.django_db
def test_the_page_names_two_small_files_that_are_kept_for_good():
    client = Client(headers={"Accept-Encoding": "gzip, br"})
    styles, script = re.findall(r'"(/static/[^"]+\.(?:css|js))"', client.get("/").text)
    for address in (styles, script):
        answer = client.get(address)
        assert "immutable" in answer["Cache-Control"]
        assert not re.search("Cookie|Language", answer["Vary"])
        assert gzip.decompress(answer.content) == Client().get(address).content
    assert len(client.get(script).content) < FIRST_SCRIPT_BYTES, "Import new screens with later()."
    sheet = Client().get(styles).text
    assert all(each.read_text() in sheet for each in assets.APP.glob("styles/*.css"))
    # Both would be looked for beside the joined sheet.
    assert not re.search(r"@import|url\((?![\"']?(data:|#|/))", sheet)


def test_no_file_is_kept_under_another_releases_address():
    assert Client().get("/static/joined/older/main.js")["Cache-Control"] == "no-store"
    assert Client().get(assets.address("nothing.js")).status_code == 404


@pytest.mark.parametrize(
    ("main", "other", "complaint"),
    [
        ('import * as all from "./other.js";', "", r"import \* as all"),
        ('import "./other.js";', "export let count = 0;", "export let count"),
        ('import "./other.js";', "export default 1;", "export default 1"),
        ('import "./other.js";', 'import "./main.js";', "import each other: main.js, other.js"),
        ('import { b } from "./other.js";', "export const a = 1, b = 2;", "imports b, which"),
        ("const load = (path) => import(path);", "", r"import\(path\)"),
        ("const here = import.meta.url;", "", "import.meta"),
        ("await ready();", "", "await ready"),
    ],
)
def test_what_joining_would_break_is_refused(tmp_path, main, other, complaint):
    (tmp_path / "main.js").write_text(main)
    (tmp_path / "other.js").write_text(other)
    with pytest.raises(joining.UnjoinableError, match=complaint):
        joining.scripts(tmp_path)
