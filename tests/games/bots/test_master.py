"""`master`: what it plays."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from games.arena.matches import play_match
from games.bots import master
from games.bots.levels import LEVELS
from games.bots.master.chances import win_chances
from games.engine.rules import CLASSIC, PRESETS
from tests.games.engine.choices import PLAYABLE
from tests.games.engine.tables import dealt


@pytest.mark.parametrize("seed", range(12))
def test_its_policy_is_sound_wherever_play_goes(seed):
    rng = Random(seed)
    game = dealt(rng.choice([2, 2, 3, 10]), seed=rng.randbytes(32), **rng.choice(PLAYABLE))
    for _ in range(40):
        if game.state.over:
            break
        view = game.view
        policy = master.policy(view)
        assert sum(policy.values()) == pytest.approx(1) and min(policy.values()) > 0
        assert not any(move.objection(game.state, view.seat) for move in policy)
        game = game.move(rng.choice([*policy, rng.choice(list(view.legal.moves()))]))


@pytest.mark.slow
def test_it_beats_normal():
    """It wins about 65%, so an even match is four standard errors away."""
    lineup, rules = [LEVELS["master"], LEVELS["normal"]], PRESETS["common"].rules
    assert play_match(lineup, rules=rules, seed=1, games=range(180))[0].wins > 90


def test_chances_follow_the_dice_and_add_up_to_one():
    chances = win_chances(CLASSIC, [5, 0, 3, 1], opener=1)
    assert chances[0] > chances[2] > chances[3] > chances[1] == 0
    assert sum(chances) == pytest.approx(1)
    assert win_chances(CLASSIC, [0, 2], opener=0) == [0, 1]
    assert win_chances(CLASSIC, [5, 5], opener=0)[0] == pytest.approx(0.5, abs=0.05)


def test_its_data_is_small_and_waits_for_first_use():
    folder = Path(master.__file__).parent
    shipped = [f for f in folder.rglob("*.*") if f.suffix not in (".py", ".pyc")]
    assert 0 < sum(file.stat().st_size for file in shipped) <= 15_000_000
    check = "import sys, games.bots.levels; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
