"""Guest bots in the arena, what is said when they fail, and the reports for scripts."""

import json
import re
import sys
from collections import Counter

import pytest

from games.arena.command import main
from games.arena.guests import strategy_named
from games.arena.matches import Score
from tests.support.checkout import ROOT

HEAD = "from games.bots import easy\nfrom games.engine.commands import Call, PlaceBid\n"
EASY = HEAD + "def choose(view, rng):\n    print('thinking')\n    return easy.choose(view, rng)\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield tmp_path
    strategy_named.cache_clear()


def wins(capture, *argv):
    assert main([*argv, "--games=12", "--dice=2", "--json"]) == 0
    return [(s["wins"], s["decisions"]) for s in json.loads(capture.readouterr().out)["seats"]]


def test_the_ten_line_bot_of_the_docs_runs_as_shown(folder, capsys):
    page = (ROOT / "docs/contributors/bots.md").read_text(encoding="utf-8")
    source, commands = re.search(r"```python\n(.*?)```\s+```sh\n(.*?)```", page, re.S).groups()
    assert len(source.splitlines()) == 10
    (folder / "mine.py").write_text(source)
    for command in commands.splitlines():
        assert main(command.split()[2:]) == 0
        assert "mine.py:choose" in capsys.readouterr().out


@pytest.mark.parametrize(
    "seats",
    [
        ["My Bots, 2/Mine.py:choose", "normal"],
        ["arena_test_guest:choose,Normal"],
        [" arena_test_guest.py:choose normal "],
        ["games.bots.easy:choose", "normal"],
    ],
)
def test_a_guest_plays_just_as_the_level_that_it_copies(folder, capsys, seats):
    (folder / "My Bots, 2").mkdir()
    (folder / "My Bots, 2/Mine.py").write_text("from arena_test_neighbour import choose\n")
    (folder / "My Bots, 2/arena_test_neighbour.py").write_text(EASY)
    (folder / "arena_test_guest.py").write_text(EASY)
    assert wins(capsys, *seats) == wins(capsys, "easy", "normal")


@pytest.mark.parametrize(
    ("seat", "source", "cause"),
    [
        ("gone.py:choose", "", "there is no file gone.py"),
        ("gone.away:choose", "", "there is no module 'gone.away'"),
        ("bot.py", "", "or give path/to/file.py:function"),
        ("bot.py:chose", EASY, "bot.py has nothing named 'chose'"),
        ("bot.py:choose", "choose = 3", "a function of two arguments"),
        ("bot.py:choose", "def choose(view): ...", "a function of two arguments"),
        ("bot.py:choose", "def choose(", "SyntaxError"),
        ("bot.py:choose", "import not_installed", "No module named 'not_installed'"),
        ("bot.py:choose", "raise SystemExit(0)", "bot.py failed to load"),
    ],
)
def test_a_guest_that_cannot_be_loaded_is_refused_with_the_cause(
    folder, capsys, seat, source, cause
):
    (folder / "bot.py").write_text(source)
    assert main([seat, "normal"]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("mode", [["normal", "--dice=1"], ["--exploit", "--hands=1v1"]])
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return Call()", "made an illegal move, Call()"),
        ("return PlaceBid(1.5, 3)", "made an illegal move, PlaceBid(quantity=1.5, face=3)"),
        ("return PlaceBid('1', 3)", "made an illegal move, PlaceBid(quantity='1', face=3)"),
        ("return (1, 3)", "gave (1, 3), which is not PlaceBid(quantity, face)"),
        ("pass", "gave None"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("return 1 / 0", 'bot.py", line 4, in choose'),
    ],
)
def test_a_fault_is_reported_with_the_position(folder, capsys, mode, body, said):
    (folder / "bot.py").write_text(f"{HEAD}def choose(view, rng):\n    {body}\n")
    assert main(["bot.py:choose", *mode]) == 1
    out, err = capsys.readouterr()
    assert out == "" and said in err and "arena: bot.py:choose " in err
    assert re.search(
        r"Seat   0\n  Hand   \d\n  Dice   1, 1\n  Bids   none\n  Legal  1 to 2 twos", err
    )
    assert "faults.py" not in err


@pytest.mark.parametrize("preset", ["dudo", "dahua", "boxed"])
def test_a_guest_that_knows_only_bids_and_calls_finishes_at_any_preset(folder, capsys, preset):
    (folder / "bot.py").write_text(
        HEAD + "def choose(view, rng):\n"
        "    if not view.on_turn:\n"
        "        return 'out of turn'\n"
        "    best = max(view.hand)\n"
        "    spans = [span for span in view.legal.bids if span.face == best and span.min < 4]\n"
        "    if view.legal.call and not spans:\n"
        "        return Call()\n"
        "    span = (spans or view.legal.bids)[0]\n"
        "    return PlaceBid(span.min, span.face)\n"
    )
    assert (
        main(["bot.py:choose", "easy", "easy", "--games=12", "--dice=2", "--preset", preset]) == 0
    )
    assert ("blind turns for seat 0" in capsys.readouterr().out) == (preset == "dudo")


def test_a_guest_that_opts_in_is_asked_out_of_turn(folder, capsys):
    (folder / "bot.py").write_text(EASY + "choose.speak = lambda view, rng: PlaceBid(9, 6)\n")
    assert main(["normal", "easy", "bot.py:choose", "--preset=dahua"]) == 1
    assert "Seat   2, out of turn" in capsys.readouterr().err


def test_showing_dice_that_are_not_held_is_an_illegal_move(folder, capsys):
    body = "return PlaceBid(1, 2, show=(view.hand[0], 7))"
    (folder / "bot.py").write_text(f"{HEAD}def choose(view, rng):\n    {body}\n")
    assert main(["bot.py:choose", "easy", "--preset=boxed"]) == 1
    assert "made an illegal move, PlaceBid(quantity=1, face=2, show=(" in capsys.readouterr().err


@pytest.mark.slow
def test_jobs_change_neither_the_results_nor_which_fault_is_reported(folder, capfd):
    (folder / "bot.py").write_text(
        EASY + "def later(view, rng):\n"
        "    return PlaceBid(1, 1) if len(view.bids) > 4 else easy.choose(view, rng)\n"
    )
    seats = ["bot.py:choose", "normal", "easy"]
    assert wins(capfd, *seats, "--jobs=2") == wins(capfd, *seats)
    reports = []
    for jobs in "12":
        assert main(["normal", "bot.py:later", "--jobs", jobs]) == 1
        reports.append(capfd.readouterr().err.partition("liarsdice arena:")[2])
    assert reports[0] == reports[1]
    assert re.search(r"Game   \d+\n  Seat   1\n.*Bids   \d \w+ \(seat \d\), ", reports[0], re.S)


@pytest.mark.slow
def test_a_job_that_dies_is_reported(folder, capsys):
    (folder / "bot.py").write_text("import os\ndef choose(view, rng):\n    os._exit(3)\n")
    assert main(["bot.py:choose", "easy", "--jobs=2", "--games=1"]) == 1
    assert "a job's process died" in capsys.readouterr().err


def test_json_has_the_figures_of_the_table(capsys):
    argv = ["normal", "easy", "--games=10", "--seed=4", "--preset=common"]
    main(argv)
    lines = capsys.readouterr().out.splitlines()
    main([*argv, "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["games"], report["seed"], report["rules"]["preset"]) == (10, 4, "common")
    assert re.fullmatch(r"CPU ms at p99, by seat: [\d.]+, [\d.]+", lines[2])
    for seat, line in zip(report["seats"], lines[4:], strict=True):
        assert line.split()[1:4] == [seat["bot"], str(seat["wins"]), f"{seat['rate']:.1%}"]
        assert seat["cpu_ms"]["p99"] <= seat["cpu_ms"]["max"]


def test_p99_passes_over_the_slowest_one_in_a_hundred():
    score = Score(decisions=100, slowest=0.001, times=Counter({0.001: 100}))
    score.add(Score(decisions=100, slowest=0.9, times=Counter({0.002: 98, 0.5: 1, 0.9: 1})))
    assert (score.p99, score.slowest) == (0.002, 0.9)
