"""`liarsdice arena --export` writes what `liarsdice verify` and the client read."""

import json
from pathlib import Path

import pytest

from games.arena.command import main
from games.engine.rules import PRESETS
from games.verify.command import main as verify
from liarsdice_client.models import GameExport

MATCH = ["normal", "easy", "bluffer", "--games=4", "--json"]


def wins(report):
    return [seat["wins"] for seat in json.loads(report)["seats"]]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_games_that_were_scored_are_written_and_verify(tmp_path, capsys, preset):
    file = tmp_path / "games.jsonl"
    assert main([*MATCH, "--preset", preset, "--export", str(file)]) == 0
    scored = wins(capsys.readouterr().out)
    games = [GameExport.model_validate_json(line) for line in file.read_text().splitlines()]
    assert [[game.winner for game in games].count(seat) for seat in range(3)] == scored
    assert [game.rounds[0].opener for game in games] == [0, 1, 2, 0]
    assert len({game.id for game in games}) == 4
    assert {(game.rules.preset, game.name(2)) for game in games} == {(preset, "bluffer")}
    assert verify([str(file)]) == 0
    assert "Games: 4." in capsys.readouterr().out


def test_a_seed_gives_the_same_file_with_any_jobs_and_the_same_wins_with_no_file(tmp_path, capsys):
    file = tmp_path / "games.jsonl"
    file.write_text("an earlier run\n")
    assert main([*MATCH, "--dice=2", "--jobs=2", "--export", str(file)]) == 0
    capsys.readouterr()
    assert main([*MATCH, "--dice=2", "--export", "-"]) == 0
    written, report = capsys.readouterr()
    assert written == file.read_text()
    assert main([*MATCH, "--dice=2"]) == 0
    assert wins(capsys.readouterr().out) == wins(report[report.index("{") :])


def test_a_guest_may_bid_in_the_numbers_of_numpy(tmp_path):
    (tmp_path / "counts.py").write_text(
        "from numpy import int64\n"
        "from games.engine.commands import Call, PlaceBid\n"
        "def choose(view, rng):\n"
        "    return Call() if view.bids else PlaceBid(int64(1), int64(2), 0)\n"
    )
    file = str(tmp_path / "games.jsonl")
    assert main([f"{tmp_path}/counts.py:choose", "easy", "--games=1", "--export", file]) == 0
    assert verify([file]) == 0


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("missing/games.jsonl", "No such file or directory"),
        (".", "Is a directory"),
        ("", "Is a directory"),
        ("~nobody-at-all/games.jsonl", "home directory"),
        *[("/dev/full", "No space left")] * Path("/dev/full").exists(),
    ],
)
def test_a_path_that_cannot_be_written_is_named_with_the_cause(
    tmp_path, monkeypatch, capsys, path, cause
):
    monkeypatch.chdir(tmp_path)
    assert main([*MATCH, "--export", path]) == 1
    out, err = capsys.readouterr()
    assert not out and f"cannot write the games to {path!r}" in err and cause in err


@pytest.mark.parametrize("mistake", [["easy"], ["easy", "nobody"], ["easy", "--exploit"]])
def test_a_mistaken_command_leaves_the_file_alone(tmp_path, mistake):
    file = tmp_path / "games.jsonl"
    file.write_text("an earlier run\n")
    assert main([*mistake, "--export", str(file)]) == 2
    assert file.read_text() == "an earlier run\n"
