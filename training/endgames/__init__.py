"""Solves the two-player endgames, and writes the tables that `master` plays them from."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tqdm import tqdm

from games.bots.master.endgames import MOST_DICE, TABLES
from games.bots.master.endgames_table import PARTS
from games.bots.master.endgames_tree import DEPTH, Endgame, Tree
from games.bots.odds import rolls
from games.engine.rules import CONFLICTS, Rules
from training.endgames.packing import pack
from training.endgames.solver import Solver
from training.selfplay.tables import PRACTISED

ITERATIONS = 500
# How often the rival slips. It starts at a half, and falls to this.
SLIPS = 0.003


def run(seed: int, folder: Path) -> None:
    """Rebuild the shipped tables. Solving draws no random numbers, so any seed gives the same."""
    build(endgames(), folder=folder, target=TABLES)


def endgames() -> list[Endgame]:
    """All with up to three dice. With four, a sixth face to bid is too much unless one locks."""
    found = []
    sizes = range(1, MOST_DICE)
    for first, second, ones, order, lock in product(
        sizes, sizes, PRACTISED["ones"], PRACTISED["bid_order"], (True, False)
    ):
        rules = Rules(ones=str(ones), bid_order=str(order))
        most = MOST_DICE if lock or ones == "wild" else MOST_DICE - 1
        playable = not any(conflict.applies_to(rules) for conflict in CONFLICTS)
        if playable and first + second <= most and (1 in (first, second) or not lock):
            found.append(Endgame((first, second), rules.ones, rules.bid_order, lock))
    return found


def build(chosen: Sequence[Endgame], *, folder: Path, target: Path) -> None:
    """Each table is kept in `folder` once solved, so that a second run goes on from there."""
    folder = folder / f"endgames-{DEPTH}-{ITERATIONS}-{SLIPS}-{PARTS}"
    folder.mkdir(parents=True, exist_ok=True)
    trees = {folder / endgame.name: Tree(endgame) for endgame in chosen}
    whole = sum(map(_work, trees.values())) * ITERATIONS
    done = sum(_work(tree) for path, tree in trees.items() if path.exists()) * ITERATIONS
    with tqdm(desc="Endgames", total=whole, initial=done, unit="cell", unit_scale=True) as progress:
        for path, tree in trees.items():
            if not path.exists():
                solver = Solver(tree, ones_wild=tree.endgame.ones != "plain")
                for iteration in range(ITERATIONS):
                    solver.iterate(slips=max(SLIPS, 1 / (iteration + 2)))
                    progress.update(_work(tree))
                draft = path.with_suffix(".part")
                draft.write_bytes(pack(solver))
                draft.replace(path)
    draft = target.with_suffix(".part")
    with ZipFile(draft, "w") as tables:
        for path in trees:
            # A bare ZipInfo has a fixed date, so the same tables make the same file.
            tables.writestr(ZipInfo(path.name), path.read_bytes(), ZIP_DEFLATED, 9)
    draft.replace(target)


def _work(tree: Tree) -> int:
    return sum(tree.sizes) * sum(len(rolls(dice)) for dice in tree.endgame.dice)
