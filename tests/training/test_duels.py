"""The solver against a published value, its best response against the arena's, and the build."""

import shutil
from zipfile import ZipFile

import pytest

from games.arena.best_response import best_response
from games.bots import master
from games.bots.master.ladder import Ladder, duel_of
from games.bots.master.solved import Table
from games.bots.master.tables import SCORES, TABLES, table_of
from games.engine.rules import resolve
from training.duels import run
from training.duels.measuring import Measures
from training.duels.solver import table_for

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="The solver needs a C compiler.")


def test_the_solver_reaches_the_published_value():
    """From thomasahle/snyd."""
    duel = duel_of(resolve("common", ones="plain"), (1, 1))
    measures = Measures(Table(Ladder(duel), table_for(duel, run.SMALL, seed=1)))
    assert measures.openers_score() == pytest.approx(-1 / 9, abs=0.002)
    assert measures.best_response(seat=0, cut=0)[0] == pytest.approx(-1 / 9, abs=0.01)
    assert measures.best_response(seat=1, cut=0)[0] == pytest.approx(1 / 9, abs=0.01)


@pytest.mark.parametrize(("preset", "dice"), [("classic", (1, 2)), ("common", (1, 1))])
@pytest.mark.parametrize("seat", [0, 1])
def test_the_fast_best_response_is_the_arenas_and_its_bounds_hold(preset, dice, seat):
    rules = resolve(preset)
    exact = best_response(master.policy, rules=rules, dice=dice, seat=1 - seat)
    measures = Measures(table_of(rules, dice))
    assert measures.best_response(seat=seat, cut=0) == pytest.approx((exact, exact), abs=1e-5)
    least, most = measures.best_response(seat=seat, cut=0.8)
    assert least - 1e-5 <= exact < most


def test_every_round_that_is_planned_is_shipped():
    with ZipFile(TABLES) as tables:
        assert tables.namelist() == [*(duel.name for duel in run.plan()), SCORES]


def test_a_second_build_solves_only_what_is_missing_and_makes_the_same_file(tmp_path):
    effort = run.SMALL._replace(work=0.005, nodes=48)
    first = {duel_of(resolve(), (1, 1)): effort}
    both = first | {duel_of(resolve("common"), (3, 2)): effort}
    whole, resumed = tmp_path / "whole.zip", tmp_path / "resumed.zip"
    run.build(both, seed=1, folder=tmp_path / "a", target=whole)
    run.build(first, seed=1, folder=tmp_path / "b", target=resumed)
    [kept] = (tmp_path / "b").glob("1v1*")
    written = kept.stat()
    run.build(both, seed=1, folder=tmp_path / "b", target=resumed)
    assert (kept.stat().st_ino, kept.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert resumed.read_bytes() == whole.read_bytes()
