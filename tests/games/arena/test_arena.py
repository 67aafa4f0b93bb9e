"""The arena: its win rates, its variations on `normal`, and its command line."""

import os
import subprocess
import sys
from random import Random

import pytest

from games.arena.command import PLAYERS, main
from games.arena.matches import Score, opening, play_match
from games.arena.variations import bluffer, doubter, honest
from games.engine.commands import Call, PlaceBid
from games.engine.rules import CLASSIC, resolve
from tests.games.engine.choices import HOUSE_RULES
from tests.games.engine.tables import table


@pytest.mark.parametrize(
    ("lineup", "games", "least"),
    [
        ("hard normal", 60, 0.60),
        ("normal easy", 150, 0.55),
        ("hard normal normal normal", 30, 0.32),
        ("hard honest", 80, 0.55),
        ("hard doubter", 80, 0.55),
        ("hard bluffer", 60, 0.55),
    ],
)
@pytest.mark.slow
def test_the_stronger_bot_wins_its_share(lineup, games, least):
    bots = [PLAYERS[name] for name in lineup.split()]
    scores = play_match(bots, rules=CLASSIC, seed=1, games=range(games))
    assert sum(score.wins for score in scores) == games
    assert scores[0].rate >= least


@pytest.mark.parametrize("preset", ["dudo", "dahua", "boxed"])
@pytest.mark.parametrize(
    ("level", "below", "games"), [("normal", "easy", 30), ("hard", "normal", 6)]
)
def test_each_level_beats_the_one_below_at_the_other_presets(preset, level, below, games):
    bots = [PLAYERS[level], PLAYERS[below]]
    assert play_match(bots, rules=resolve(preset), seed=1, games=range(games))[0].rate > 0.6


def test_no_seat_is_always_the_first_to_speak_out_of_turn():
    spoke = []

    def eager(view, rng):
        return PLAYERS["normal"](view, rng)

    def speak(view, rng):
        if all(view.dice_counts):
            spoke.append((view.seat - view.standing.seat) % 4)
        return Call()

    eager.speak = speak
    rules = resolve("dahua", lives=1)
    for _ in range(2):
        play_match([eager] * 4, rules=rules, seed=1, games=range(20))
    half = len(spoke) // 2
    assert spoke[:half] == spoke[half:]
    assert min(spoke[:half].count(2), spoke[:half].count(3)) > half / 4


def test_seats_take_turns_to_open():
    states = [opening(3, rules=CLASSIC, seed=1, number=number) for number in range(6)]
    assert [state.to_move for state in states] == [0, 1, 2, 0, 1, 2]
    assert len({state.round.hands for state in states}) == 6


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert Score(games=games, wins=wins).interval == pytest.approx(interval, abs=1e-4)


def test_honest_bids_what_it_holds_or_calls():
    game = table([[2] * 5, [2, 3, 3, 4, 5]])
    assert honest(game.bid(1, 4).view, Random()) == PlaceBid(1, 5)
    assert honest(game.bid(1, 5).view, Random()) == Call()


def test_doubter_calls_an_unlikely_bid_even_with_a_safe_raise():
    game = table([[2] * 5, [3, 3, 4, 5, 6]])
    assert doubter(game.bid(2, 2).view, Random()) == PlaceBid(1, 3)
    assert doubter(game.bid(3, 2).view, Random()) == Call()


def test_bluffer_makes_a_third_of_its_bids_on_the_face_it_holds_least():
    view, rng = table([[2, 3, 3, 4, 6], [2] * 5]).view, Random(1)
    assert 170 < [bluffer(view, rng).face for _ in range(600)].count(5) < 230


def results(capsys, *argv):
    """The printed report, without the timings."""
    assert main([*argv, "--games", "40"]) == 0
    printed = capsys.readouterr()
    assert "/40" in printed.err
    lines = printed.out.splitlines()
    return lines[1], [line.split()[:-2] for line in lines[4:]]


def test_a_seed_fixes_the_results(capsys):
    first, again, other = (results(capsys, "easy", "easy", "easy", "--seed", s) for s in "112")
    assert first == again != other


def test_the_report_gives_the_rules_and_each_seats_wins_within_an_interval(capsys):
    rules, rows = results(capsys, "Easy,", "--preset", "Perudo", "NORMAL", "--exact", "spot-on")
    assert "ones aces" in rules and "exact spot_on" in rules
    assert [row[1] for row in rows] == ["easy", "normal"]
    for _, _, wins, rate, low, _, high in rows:
        assert rate == f"{int(wins) / 40:.1%}"
        assert float(low[:-1]) <= float(rate[:-1]) <= float(high[:-1])


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("hard expert", "unknown bot 'expert'"),
        ("hard", "2 to 10 bots, not 1"),
        ("easy " * 11, "2 to 10 bots, not 11"),
        ("--games 0", "'0' is not a whole number"),
        ("--games many", "'many' is not a whole number"),
        ("--dice 7", "--dice"),
        ("--preset poker", "--preset"),
        ("--ones aces", "only when the bid order is quantity first"),
    ],
)
def test_bad_input_is_refused_with_its_cause(capsys, argv, cause):
    assert main(argv.split()) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("options", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_every_bot_finishes_a_game_under_every_house_rule(capsys, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert main([*PLAYERS, "--games=1", "--dice=2", *flags]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert all(f"{name} {value}" in lines[1] for name, value in options.items())
    assert sum(int(line.split()[2]) for line in lines[4:]) == 1


def test_the_command_starts_no_threads_for_masters_arithmetic():
    program = """
import atexit, psutil, tqdm
from liarsdice_server.cli import main
tqdm.tqdm.monitor_interval = 0  # or the progress bar would start a thread of its own
atexit.register(lambda: print(psutil.Process().num_threads()))
main()
"""
    env = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [sys.executable, "-c", program, "arena", "master", "easy", "--games", "1", "--json"]
    assert subprocess.check_output(command, env=env, text=True).splitlines()[-1] == "1"
