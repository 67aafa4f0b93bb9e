"""Which rounds are solved and with how much effort, and the writing of the file of tables."""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from tqdm import tqdm

from games.bots.master.ladder import Duel, Ladder, duel_of
from games.bots.master.solved import Table
from games.bots.master.tables import SCORES, TABLES
from games.engine.rules import PRESETS, BadRules, resolve
from training.duels.measuring import Measures
from training.duels.solver import Effort, table_for
from training.selfplay.tables import PRACTISED

# By the dice in play. `common` allows far more runs of bids that are worth making.
CLASSIC = {
    4: Effort(0.2, 2000, 0.001, 3e-6),
    5: Effort(0.4, 2000, 0.001, 3e-6),
    6: Effort(0.8, 3000, 0.001, 3e-6),
    7: Effort(2, 4000, 0.001, 1e-5),
    8: Effort(5, 5000, 0.002, 1e-5),
    9: Effort(10, 7000, 0.002, 1e-5),
    10: Effort(18, 9000, 0.002, 1e-5),
}
COMMON = {
    3: Effort(0.3, 3000, 0.0005, 1e-6),
    4: Effort(1, 8000, 0.0005, 3e-6),
    5: Effort(4, 16_000, 0.0005, 3e-6, finest=20),
    6: Effort(18, 42_000, 0.0005, 3e-6),
    7: Effort(20, 21_000, 0.001, 1.5e-5),
    8: Effort(28, 21_000, 0.002, 1.5e-5),
    9: Effort(40, 21_000, 0.002, 1.5e-5),
    10: Effort(52, 21_000, 0.003, 1.5e-5),
}
# The data has no room to store them all finely. Those with six dice that lose most get more, and
# the one that loses least gives some up.
FINER = COMMON[6]._replace(finest=20)
COMMON_EXCEPTIONS = {
    **dict.fromkeys([(2, 4), (3, 3), (4, 2), (5, 1)], FINER),
    (1, 5): COMMON[6]._replace(work=6, nodes=12_000),
}
DAHUA = Effort(14, 6000, 0.004, 1e-5)
SMALL = Effort(0.1, 800, 0.001, 3e-6)


def run(seed: int, folder: Path) -> None:
    build(plan(), seed=seed, folder=folder, target=TABLES)


def plan() -> dict[Duel, Effort]:
    """Every round of `classic`, `common` and `dahua`, and the last rounds under other rules."""
    efforts: dict[Duel | None, Effort] = {}
    pairs = sorted(product(range(1, 6), range(1, 6)), key=sum)
    for ones, order, last_die in product(
        PRACTISED["ones"], PRACTISED["bid_order"], ("face_lock", "none")
    ):
        with suppress(BadRules):
            rules = resolve(ones=ones, bid_order=order, last_die=last_die)
            efforts |= {duel_of(rules, dice): SMALL for dice in pairs if sum(dice) <= 3}
    # Bids on ones make these the longest of the small rounds.
    for ones, dice in (("aces", (1, 2)), ("high", (1, 2)), ("high", (2, 1))):
        efforts[duel_of(resolve("common", ones=ones), dice)] = Effort(0.8, 2000, 0.001, 3e-6)
    efforts[duel_of(PRESETS["boxed"].rules, (1, 1))] = SMALL
    for dice in pairs:
        # A last die locks the face, which leaves few runs of bids.
        effort = SMALL._replace(work=0.2) if 1 in dice else CLASSIC[sum(dice)]
        efforts[duel_of(PRESETS["classic"].rules, dice)] = effort
    efforts[duel_of(PRESETS["dahua"].rules, (5, 5))] = DAHUA
    for dice in pairs:
        effort = COMMON_EXCEPTIONS.get(dice) or COMMON.get(sum(dice), SMALL)
        efforts[duel_of(PRESETS["common"].rules, dice)] = effort
    return {duel: effort for duel, effort in efforts.items() if duel}


def build(efforts: Mapping[Duel, Effort], *, seed: int, folder: Path, target: Path) -> None:
    """Each table is kept in `folder` once solved, so that a second run goes on from there."""
    folder.mkdir(parents=True, exist_ok=True)
    unfinished, scores = folder / "tables.part", {}
    whole = sum(effort.work for effort in efforts.values())
    bar = "{l_bar}{bar}| {elapsed}<{remaining}"
    with (
        ZipFile(unfinished, "w") as tables,
        tqdm(desc="Tables", total=whole, bar_format=bar) as done,
    ):
        for duel, effort in efforts.items():
            kept = folder / "-".join(map(str, (duel.name, *effort, seed)))
            if not kept.exists():
                (folder / "table.part").write_bytes(table_for(duel, effort, seed))
                (folder / "table.part").replace(kept)
            packed = kept.read_bytes()
            scores[duel.name] = round(Measures(Table(Ladder(duel), packed)).openers_score(), 5)
            # A bare ZipInfo has a fixed date, so the same tables make the same file.
            tables.writestr(ZipInfo(duel.name), packed)
            done.update(min(effort.work, whole - done.n))
        tables.writestr(ZipInfo(SCORES), json.dumps(scores))
    target.write_bytes(unfinished.read_bytes())
