"""`liarsdice verify` as a player runs it."""

import json
import os
import subprocess
import sys

import pytest

from games.verify import reading
from games.verify.command import main
from games.verify.report import OWN_WORD
from games.words.meanings import MEANINGS
from tests.games.verify.samples import SAMPLE, sample
from tests.support.checkout import ROOT

COMMITMENT = sample()["fairness"]["commitment"]
INDENTED = json.dumps(sample(), indent="\t", sort_keys=True)


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main([str(path), *options]), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "saved",
    [
        INDENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        *(INDENTED.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        json.dumps(json.loads(INDENTED, parse_int=float)).encode(),
    ],
    ids=["bom-crlf", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "floats"],
)
def test_a_file_saved_again_by_an_editor_verifies_the_same(run, saved):
    status, said = run(SAMPLE.read_bytes())
    assert status == 0
    assert "Winner by these moves: seat 2" in said
    assert run(saved) == (status, said)


def test_swapped_names_change_nothing_that_is_vouched_for(run):
    export = sample()
    first, second = (seat["player"] for seat in export["seats"][:2])
    first["username"], second["username"] = second["username"], first["username"]
    vouched, own_word = run(export)[1].split(OWN_WORD)
    assert vouched == run(sample())[1].split(OWN_WORD)[0]
    assert 'seat 0 was "bo"' in own_word


def test_a_forged_rule_that_never_came_into_play_is_not_vouched_for(run):
    export, sentences = sample(), MEANINGS["exact"].values
    export["rules"]["exact"] = "spot_on"
    export["house_rules"] = [
        str(sentences["spot_on"]) if "regain" in each else each for each in export["house_rules"]
    ]
    vouched, own_word = run(export)[1].split(OWN_WORD)
    assert "exact" not in vouched
    assert "last_die palifico" in vouched
    assert "exact spot_on" in own_word


def test_notes_are_taken_as_people_paste_them(run):
    pasted = f' "{COMMITMENT[:32].upper()}\r\n {COMMITMENT[32:]}",\u200b'
    status, said = run(sample(), "--commitment", pasted, "--entropy", "0x9F2C 41D7 ")
    assert status == 0
    assert "the commitment that you noted" in said
    assert "Entropy 9f2c41d7 is that of seat 1." in said


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--commitment", "0" * 64], 1, "but you noted"),
        (["--entropy", "9f2c"], 1, "No seat has the entropy"),
        (["--entropy", "9f2c41d7", "--entropy", "d1"], 1, "No seat has the entropy"),
        (["--commitment", COMMITMENT[:-1]], 2, "64 hex digits"),
        (["--commitment", ""], 2, "64 hex digits"),
        (["--entropy", ""], 2, "1 to 64 hex digits"),
    ],
)
def test_a_note_that_does_not_match_fails(run, options, status, cause):
    result, said = run(sample(), *options)
    assert result == status
    assert cause in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (SAMPLE.read_bytes()[:500], "not JSON at line 1"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[]", "not an exported game"),
        (b"[{}, {}]", "Give each export one line"),
        (b'{"code": "game_not_over"}', "not an exported game"),
        (b"[" * 40 + b"]" * 40, "nested"),
        (b"[" * 200_000, "nested"),
        (b"9" * 5000, "too long"),
        (b'{"winner": 0, ' + SAMPLE.read_bytes()[1:], '"winner" appears twice'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_export_is_refused_with_the_cause(run, content, cause):
    status, said = run(content)
    assert status == 2
    assert cause in said


def test_a_huge_file_is_refused(run, monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEGABYTES", 1)
    assert run(SAMPLE.read_bytes() + b" " * 2**20) == (
        2,
        "Cannot verify: The file is over 1 MB, which no export is.\n",
    )


def test_a_missing_file_or_a_folder_is_named(tmp_path, capsys):
    for path in (tmp_path / "absent.json", tmp_path):
        assert main([str(path)]) == 2
        assert str(path) in capsys.readouterr().err


def test_a_name_cannot_drive_the_terminal_or_forge_a_line(run):
    export = sample()
    export["seats"][2]["player"]["username"] = "\x1b[2J\x9b\u202e\ud800\nVerified" + "x" * 999
    status, said = run(export)
    assert status == 0
    assert len(said.splitlines()) == len(run(sample())[1].splitlines())
    assert all(line.isprintable() and len(line) < 200 for line in said.splitlines())


def test_it_reads_standard_input_on_the_standard_library_alone_and_an_ascii_terminal():
    export = sample()
    export["seats"][0]["player"]["username"] = "zoë"
    done = subprocess.run(
        [sys.executable, "-S", "-m", "liarsdice_server", "verify", "-"],
        input=json.dumps(export).encode(),
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb'seat 0 was "zo\xeb"' in done.stdout


LINE = json.dumps(sample())
FORGED = json.dumps(sample() | {"winner": 0})


@pytest.mark.parametrize(
    "saved",
    [
        f"{LINE}\n{LINE}\n{LINE}".encode(),
        f"\r\n{LINE}\r\n \r\n{LINE}\r\n{LINE}\r\n".encode(),
        f"{LINE}\n".encode("utf-8-sig") * 3,
    ],
    ids=["plain", "blank-lines", "joined-files"],
)
def test_a_file_of_many_games_verifies_however_it_was_saved(run, saved):
    status, said = run(saved, "--commitment", COMMITMENT, "--entropy", "9f2c41d7")
    assert (status, "Games: 3. Moves:" in said) == (0, True)
    assert "Who sat where" in said.split(OWN_WORD)[1]
    assert run(saved, "--commitment", "0" * 64)[0] == run(saved, "--entropy", "9f2c")[0] == 1


@pytest.mark.parametrize(
    ("lines", "status", "causes"),
    [
        ([LINE, "", FORGED, LINE, "[]"], 1, ["FAILED: line 3: winner", "verify: line 5", "2 of 4"]),
        ([LINE[:99], LINE, LINE], 2, ["line 1: It is not JSON", "2 of 3"]),
        ([LINE, LINE[:99]], 2, ["line 2: It is not JSON", "cut short"]),
        (["", "", INDENTED, INDENTED], 2, [f"line {len(INDENTED.splitlines()) + 3},", "one line"]),
    ],
)
def test_each_line_that_fails_is_named(run, lines, status, causes):
    result, said = run("\n".join(lines).encode())
    assert result == status
    assert [cause for cause in causes if cause not in said] == []


def test_the_limit_on_size_is_for_each_line(run, monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEGABYTES", 1)
    padded = f"{LINE}{' ' * 2**19}\n".encode()
    assert run(padded * 3)[0] == 0
    assert "Line 3 is over 1 MB" in run(padded * 2 + padded.replace(b"\n", b"") * 2)[1]
