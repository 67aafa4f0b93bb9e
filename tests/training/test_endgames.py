"""The endgame solver, against published values, and the building of its tables."""

from zipfile import ZipFile

import pytest

from games.bots.master.endgames import TABLES
from games.bots.master.endgames_tree import Endgame, Tree
from training import endgames
from training.endgames.solver import Solver


# From thomasahle/snyd. Ones rank lowest, as under `plain`, whether or not they are wild.
@pytest.mark.parametrize(
    ("dice", "ones_wild", "published", "iterations", "within"),
    [
        ((1, 1), False, -1 / 9, 250, 0.001),
        ((1, 1), True, -7 / 327, 1000, 0.001),
        ((2, 1), True, 7 / 27, 700, 0.002),
    ],
)
@pytest.mark.slow
def test_the_solver_reaches_the_published_value(dice, ones_wild, published, iterations, within):
    solver = Solver(Tree(Endgame(dice, "plain", "quantity_first", lock=False)), ones_wild=ones_wild)
    for _ in range(iterations):
        solver.iterate(slips=0)
    assert solver.value() == pytest.approx(published, abs=within)


def test_every_endgame_that_is_solved_is_shipped():
    with ZipFile(TABLES) as tables:
        assert tables.namelist() == [endgame.name for endgame in endgames.endgames()]
    assert TABLES.stat().st_size < 7_000_000


def test_a_second_build_solves_only_what_is_missing_and_makes_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr(endgames, "ITERATIONS", 20)
    chosen = [Endgame(dice, "wild", "face_first", lock=True) for dice in [(1, 1), (1, 2)]]
    whole, resumed = tmp_path / "whole.zip", tmp_path / "resumed.zip"
    endgames.build(chosen, folder=tmp_path / "a", target=whole)
    endgames.build(chosen[:1], folder=tmp_path / "b", target=resumed)
    [kept] = (tmp_path / "b").glob("*/*")
    written = kept.stat()
    endgames.build(chosen, folder=tmp_path / "b", target=resumed)
    assert (kept.stat().st_ino, kept.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert resumed.read_bytes() == whole.read_bytes()
